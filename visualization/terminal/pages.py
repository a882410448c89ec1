"""Draws the pages that are only read: help, and the original's list of statistics."""

from ..control.snapshot import Snapshot
from ..text import brief
from .ink import FAINT, KEY, Line, ink
from .panels import draw_table

_KEYS = [
    ("O T H K", "run 1, 10, 100, 1,000 epochs", "Space", "play or stop"),
    ("B", "back one epoch, undoing edits", "- +", "slower, faster"),
    ("G", "go to any epoch", "P", "parameters"),
    ("D F", "exact, sampled diversity", "X", "export a run folder"),
    ("L", "list used / understood", "V", "colour by one idea"),
    ("E", "edit a brain", "[ ]", "zoom (or the wheel)"),
    ("Tab /", "follow next, by name (or click)", "←↑↓→", "pan"),
    ("Esc", "stop following", "N Q", "new world, quit"),
]
_GUIDE = [
    ("A z @", "Critters. Those that speak alike have like colours."),
    (". , _", "Dot, comma and bar. One of each makes a widget, which is life."),
    ("./,", "An idea: I give a dot, and want a comma. The table shows"),
    ("", "the share of critters that say each idea with each word."),
    ("Foo? Foo.", "A first and a second offer: ✓ understood, or ✗ not."),
    ("Success", "Words understood in the last 1,000 epochs. Chance is 17%."),
    ("Diversity", "1 if all speak alike, about 11 if at random."),
]


def draw_help() -> list[Line]:
    return [
        *(
            [ink(f"{key:<11}", KEY), ink(f"{does:<33}"), ink(f"{key_2:<7}", KEY), ink(does_2)]
            for key, does, key_2, does_2 in _KEYS
        ),
        [],
        *([ink(f"{sign:<11}", "bold"), ink(meaning)] for sign, meaning in _GUIDE),
    ]


def draw_usage(snapshot: Snapshot) -> list[Line]:
    used, understood = snapshot.picture.used, snapshot.picture.understood

    def cell(word: int, idea: int) -> tuple[str, str]:
        counts = used[word, idea], understood[word, idea]
        style = FAINT if not counts[0] else "bold" * bool(word == understood[:, idea].argmax())
        return "/".join(str(n) if n < 10_000 else brief(n, 4) for n in counts), style

    return [
        *draw_table(cell, 10, "Word:", "({})"),
        [],
        [ink(f"Number of times used/correctly interpreted, up to epoch {snapshot.epoch:,}")],
    ]
