"""Lays out the exchange world's screen, and draws it from a snapshot."""

from dataclasses import dataclass, field

from gale.exchange.vocabulary import Vocabulary, in_words

from ..control.runner import Status
from ..control.snapshot import WorldSnapshot
from ..ground import GroundBlocks
from ..text import who
from ..words import dials_of
from .camera import ORIGINAL, Camera, Size, fitting
from .feed import draw_feed, draw_welcome
from .grid import draw_grid
from .ink import FAINT, Line, fit, ink, keys, spread
from .layout import Layout, Notice, padded, running_keys
from .pages import draw_help
from .panels import Trend, draw_followed, draw_last_change, draw_trends
from .tables import draw_dialects, draw_language

SIDE_WIDTH, SIDE_HEIGHT, FEED_HEIGHT = 44, 15, 6
BARS = 3  # the title, the rule above the feed, and the keys

ORIGINAL_KEYS = keys(
    ("O", "1"),
    ("T", "10"),
    ("H", "100"),
    ("K", "1,000 epochs"),
    ("D F", "diversity"),
    ("L", "list"),
    ("E", "edit"),
    ("N", "new"),
    ("Q", "quit"),
)


@dataclass
class Frame(Layout):
    """How the user has chosen to look at the world."""

    camera: Camera
    coloured_idea: int | None = None
    ground: GroundBlocks = field(default_factory=GroundBlocks)

    def help(self, snapshot: WorldSnapshot) -> list[Line]:
        return draw_help(snapshot.vocabulary)

    def _body(self, status: Status, size: Size) -> list[Line]:
        snapshot, (width, height) = status.snapshot, size
        camera = self.camera
        camera.window = grid_width, top_height = _grid_window(camera.world, size)
        if snapshot.followed:
            camera.centre = snapshot.followed.place
        grid = draw_grid(snapshot, camera, self.coloured_idea, _marked(status), self.ground)
        side = self._side(status, width - grid_width - 2, top_height)
        feed_height = height - top_height - BARS
        feed = _feed(snapshot, width, feed_height)
        return [
            *(
                [*fit(left, grid_width), ink("│ ", FAINT), *right]
                for left, right in zip(padded(grid, top_height), side, strict=True)
            ),
            self._rule(snapshot, width),
            *padded(feed, feed_height),
            ORIGINAL_KEYS,
        ]

    def _side(self, status: Status, width: int, height: int) -> list[Line]:
        snapshot = status.snapshot
        if snapshot.survey:
            language = draw_dialects(snapshot, snapshot.survey, width)
        else:
            language = draw_language(snapshot, width, height - 7, self.coloured_idea)
        trends = draw_trends(
            snapshot, _trends(snapshot), width - 1, min(7, (height - 4 - len(language)) // 3)
        )
        figures = [*trends, *language]
        return [
            *padded(figures, height - 4),
            draw_followed(snapshot.followed, width)
            if snapshot.followed
            else draw_last_change(snapshot),
            keys(("P", dials_of(snapshot.parameters))),
            running_keys(status),
            keys(("Tab", "follow"), ("V C", "colours"), ("X", "export")),
        ]

    def _rule(self, snapshot: WorldSnapshot, width: int) -> Line:
        if news := self._news(width):
            return news
        title = f" Conversations of {who(snapshot.followed.id)} " if snapshot.followed else ""
        hints = [ink(" "), *keys(("Esc", "stops following"), gap=1)] if snapshot.followed else []
        camera, view = self.camera, []
        if camera.chosen_zoom or camera.zoom.cells != ORIGINAL.cells:
            scale = "{}×{} cells a mark".format(*camera.zoom.cells)
            place = "at ({} . {})".format(*camera.corner)
            where = place if camera.zoom.cells == ORIGINAL.cells else scale
            view = [ink(f" {where}  ", FAINT), *keys(("[ ]", "zoom"), ("←↑↓→", "pan"), gap=1)]
            hints = hints if width >= 100 else []
        return spread([ink("─", FAINT), ink(title or " Conversations "), *hints], view, width, "─")

    def next_colouring(self, vocabulary: Vocabulary) -> None:
        choices = [None, *range(len(vocabulary.meanings))]
        idea = self.coloured_idea = choices[(choices.index(self.coloured_idea) + 1) % len(choices)]
        if idea is None:
            self.notice = Notice("Critters that speak alike have like colours.")
        else:
            offer = in_words(vocabulary.meanings[idea])
            self.notice = Notice(f"Each critter has the colour of its word for: {offer}.")


def _grid_window(world: Size, size: Size) -> Size:
    """The grid takes what it can use, and the figures and the feed share the rest."""
    room = size[0] - SIDE_WIDTH - 1, size[1] - BARS - max(FEED_HEIGHT, (size[1] - 14) // 5)
    zoom = fitting(world, room)
    if zoom.cells != ORIGINAL.cells:
        return room
    across, down = zoom.size_of(world)
    return max(across, 35), max(down, SIDE_HEIGHT, min(room[1], (size[1] - BARS) * 3 // 5))


def _trends(snapshot: WorldSnapshot) -> list[Trend]:
    most = max(1, int(snapshot.curves["population"].max()))
    return [
        Trend("Success", "recent_success"),
        Trend("Diversity", "diversity", ".1f", 1, snapshot.vocabulary.greatest_diversity),
        Trend("Population", "population", ",.0f", 0, most),
    ]


def _feed(snapshot: WorldSnapshot, width: int, height: int) -> list[Line]:
    if not snapshot.population:
        return [
            [ink("Every critter has died. ")],
            keys(("B", "back"), ("G", "go to an epoch"), ("N", "new world")),
        ]
    if snapshot.conversations:
        return draw_feed(snapshot.conversations, width, height)
    return (
        [[ink("None heard yet. They appear here as the world runs.", FAINT)]]
        if snapshot.epoch
        else draw_welcome(snapshot.vocabulary)
    )


def _marked(status: Status) -> set[int]:
    """The followed critter and, at a conversation's pace, the two who are talking."""
    snapshot = status.snapshot
    marked = {snapshot.followed.id} if snapshot.followed else set()
    if not status.speed.epochs and snapshot.conversations:
        latest = snapshot.conversations[-1]
        marked |= {latest.mover, latest.other} if latest.epoch == snapshot.epoch else set()
    return marked
