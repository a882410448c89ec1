"""A user's text on a terminal."""

from rich.text import Text


def plain(text: str, style: str = "") -> Text:
    """Text that neither Rich nor the terminal will take for a command."""
    return Text.assemble(("".join(each if each.isprintable() else "?" for each in text), style))
