"""Names, numbers and a user's text, as every front end writes them."""

from math import floor, isnan, log10

from gale.exchange.vocabulary import critter_name


def printable(text: object) -> str:
    """Text that a terminal cannot take for a command."""
    return "".join(each if each.isprintable() else "?" for each in str(text))


def brief(number: float, room: int = 5) -> str:
    """A number in a few characters, as in 12.3k."""
    for scale, suffix in ((1, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")):
        scaled = number / scale
        for text in (f"{scaled:.5g}", f"{scaled:.2f}", f"{scaled:.1f}", f"{scaled:.0f}"):
            if len(text + suffix) <= room and "e" not in text:
                return text + suffix
    return "+huge" if number > 0 else "-huge"


def page(at: int, size: int, count: int) -> range:
    """The rows or columns to show of a table that has too many: the page that `at` is on."""
    first = max(0, min(at // size * size, count - size))
    return range(first, min(first + size, count))


def who(critter_id: int) -> str:
    """A critter's glyph, with its number where many share the glyph."""
    name = critter_name(critter_id)
    return f"@{critter_id}" if name == "@" else name


def plus_minus(value: float, margin: float, decimals: int | None = None) -> str:
    """By default with as many decimals as show two digits of the margin."""
    if isnan(value):
        return "none"
    if decimals is None:
        scale = margin if margin > 0 else abs(value) / 100
        decimals = min(max(0, 1 - floor(log10(scale))), 12) if scale else 0
    return f"{value:,.{decimals}f}" + ("" if isnan(margin) else f" ± {margin:,.{decimals}f}")
