"""A user's text on a terminal."""


def printable(text: object) -> str:
    """Text that a terminal cannot take for a command."""
    return "".join(each if each.isprintable() else "?" for each in str(text))
