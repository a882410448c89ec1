"""Lines of styled text, which all panels are drawn in, and how things are written on them."""

from collections.abc import Iterable, Mapping
from math import isnan
from typing import TypeAlias

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from gale.exchange.vocabulary import RESOURCES

from .. import colours

Line: TypeAlias = list[Segment]

# Of middling brightness, to show on dark and light terminals alike.
HUES = [f"color({code})" for code in (203, 208, 178, 142, 70, 36, 38, 33, 105, 135, 170, 205)]
WORD_COLOURS = [f"color({code})" for code in (214, 39, 36, 185, 170, 203)]
WORD_COLOURS += colours.WORD_COLOURS[len(WORD_COLOURS) :]
DIALECT_COLOURS = [f"color({code})" for code in (245, 214, 33, 36, 175, 81, 185)]
DIALECT_COLOURS += colours.DIALECT_COLOURS[len(DIALECT_COLOURS) :]
KEY, FAINT = "bold cyan", "dim"
WORD_WIDTH = len("Flugblogs")


def ink(text: str, style: str = "") -> Segment:
    return Segment(text, Style.parse(style))


def sign_of(meaning: str) -> str:
    """An idea in glyphs, as in ./, or a resource by its name."""
    return "/".join(map(RESOURCES.__getitem__, meaning.split("_"))) if "_" in meaning else meaning


def cropped(word: str, width: int) -> str:
    """Exactly so wide on the screen, whatever its script."""
    text = Text(word)
    text.truncate(width, overflow="ellipsis", pad=True)
    return text.plain


def keys(*pairs: tuple[str, str], gap: int = 2) -> Line:
    """A list of keys and what they do."""
    return [part for key, does in pairs for part in (ink(key, KEY), ink(f" {does}" + " " * gap))]


def fit(line: Iterable[Segment], width: int) -> Line:
    return Segment.adjust_line_length(list(line), width, Style.null())


def elided(line: Line, width: int) -> Line:
    """Cut with an ellipsis, if more than spaces would be lost."""
    is_cut = cell_len("".join(part.text for part in line).rstrip()) > width > 0
    return [*fit(line, width - 1), ink("…", FAINT)] if is_cut else line


def spread(left: Line, right: Line, width: int, filler: str = " ") -> Line:
    """One part at each end. If both do not fit, the left one is cut."""
    room = max(0, width - Segment.get_line_length(right))
    return fit([*fit([*elided(left, room), ink(filler * width, FAINT)], room), *right], width)


def figure(value: float, pattern: str) -> str:
    return "none" if isnan(value) else format(value, pattern)


def goodies(hoard: Mapping[str, int], room: int) -> str:
    """A hoard as the original prints it; or by counts, and then by glyphs, if that is too long."""
    held = {kind: count for kind, count in hoard.items() if count}
    if sum((len(kind) + 1) * count for kind, count in held.items()) < room:
        items = [kind for kind, count in held.items() for _ in range(count)]
    else:
        items = [f"{count}×{kind}" for kind, count in held.items()]
    if len(" ".join(items)) + 2 > room:
        items = [f"{count}×{RESOURCES[kind]}" for kind, count in held.items()]
    return f"({' '.join(items).upper()})"
