"""Lays out the screen of a game whose epoch is one play: its language, trends and latest plays."""

from abc import abstractmethod
from math import ceil, log2
from typing import Any

from rich.cells import cell_len

from ..control.code_session import CodeSnapshot
from ..control.grammar_session import GrammarSnapshot
from ..control.runner import Status
from ..words import code_headline, dials_of, grammar_headline, latest_plays
from .camera import Size
from .ink import FAINT, KEY, Line, cropped, fit, ink, keys, spread
from .layout import Layout, padded, running_keys
from .panels import Trend, draw_last_change, draw_trends

STEPS = keys(
    ("O", "1"),
    ("T", "10"),
    ("H", "100"),
    ("K", "1,000 epochs"),
    ("G", "go to"),
    ("X", "export"),
    ("N", "new"),
    ("Q", "quit"),
)
KEYS = {
    "O T H K": "run 1, 10, 100 or 1,000 epochs; an epoch is one play",
    "Space": "play or stop",
    "- +": "slower, faster",
    "B G": "back one epoch, go to any epoch",
    "P": "parameters",
    "X": "export a run folder",
    "N Q": "new run, quit",
}
Row = tuple[str, str, str]


class PlayLayout(Layout):
    columns: Row
    glossary: dict[str, str]

    @abstractmethod
    def _parts(self, snapshot: Any) -> tuple[tuple[str, str], list[Row], list[Trend]]:
        """A headline, the language and the trends."""

    def help(self, snapshot: Any) -> list[Line]:
        return [
            [ink(f"{key:<11}", KEY), ink(does)]
            for key, does in (KEYS | {"": ""} | self.glossary).items()
        ]

    def _body(self, status: Status, size: Size) -> list[Line]:
        snapshot, (width, height) = status.snapshot, size
        (verdict, news), rows, trends = self._parts(snapshot)
        top, half = max(14, (height - 4) * 3 // 5), width * 9 // 20
        side = [
            *padded(draw_trends(snapshot, trends, width - half - 3, (top - 3) // 3), top - 3),
            draw_last_change(snapshot),
            keys(("P", dials_of(snapshot.parameters))),
            running_keys(status),
        ]
        feed = [
            [
                ink("✓ ", "green") if won else ink("✗ ", "red"),
                ink(before),
                ink(said, "bold"),
                ink(after),
            ]
            for _, won, (before, said, after) in latest_plays(snapshot)
        ]
        feed = feed or [keys(("Space", "plays, and"), ("O", "shows one play at a time."), gap=1)]
        return [
            [ink(f"{verdict}. ", "bold"), ink(news, FAINT)],
            *(
                [*fit(left, half), ink("│ ", FAINT), *right]
                for left, right in zip(self._table(rows, half, top), side, strict=True)
            ),
            self._news(width) or spread([ink("─", FAINT), ink(" Latest ")], [], width, "─"),
            *padded(feed[top + 4 - height :], height - top - 4),
            STEPS,
        ]

    def _table(self, rows: list[Row], width: int, height: int) -> list[Line]:
        if len(rows) >= height:
            rows = [*rows[: height - 2], (f"{len(rows) - height + 2:,} more", "", "")]
        first, second = (
            min(width // 2, 2 + max(cell_len(row[at]) for row in (self.columns, *rows)))
            for at in (0, 1)
        )
        lines = [
            [
                ink(cropped(meaning, first), plain),
                ink(cropped(form, second), plain or KEY),
                ink(note, FAINT),
            ]
            for plain, (meaning, form, note) in [
                (FAINT, self.columns),
                *(("", row) for row in rows),
            ]
        ]
        return padded(lines, height)


class CodeLayout(PlayLayout):
    columns = "state", "message", "success"
    glossary = {
        "Success": "of the last 1,000 plays",
        "Expected": "the chance, now, that the receiver would name the state",
        "Bits": "how much a message tells about the state",
    }

    def _parts(self, snapshot: CodeSnapshot) -> Any:
        table, most = snapshot.code.table, ceil(log2(snapshot.parameters.state_count))
        return (
            code_headline(snapshot.code, snapshot.epoch),
            [
                *zip(
                    table.index,
                    table["message"],
                    map("{:.0%}".format, table["success"]),
                    strict=True,
                )
            ],
            [
                Trend("Success", "recent_success"),
                Trend("Expected", "expected_success"),
                Trend("Bits", "information", ".2f", 0, most),
            ],
        )


class GrammarLayout(PlayLayout):
    columns = "meaning", "form", "agents"
    glossary = {
        "Success": "of the last 1,000 games",
        "New ones": "success with formulas deeper than any that has been played",
        "Rules": "the mean size of an agent's grammar",
        "P Q": "stand for any formulas; agents counts who prefer that form",
    }

    def _parts(self, snapshot: GrammarSnapshot) -> Any:
        most = max(1, ceil(snapshot.curves["mean_rules"].max()))
        return (
            grammar_headline(snapshot),
            [
                (meaning, form, f"{agents:,}")
                for meaning, forms in snapshot.entries
                for form, agents in forms[:1] or [("", 0)]
            ],
            [
                Trend("Success", "recent_success"),
                Trend("New ones", "unmet_success"),
                Trend("Rules", "mean_rules", ",.0f", 0, most),
            ],
        )
