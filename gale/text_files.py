"""Reads the files that users type: scenarios, maps and corpora."""

import os
from importlib.resources import files
from io import StringIO
from pathlib import Path

import charset_normalizer

from gale.errors import GaleError

MAX_BYTES = 10_000_000
NOTEPAD_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def shipped_files(pattern: str) -> list[Path]:
    return sorted(Path(str(files("gale.scenarios"))).glob(pattern))


def may_exist(path: Path) -> bool:
    """In a folder that may not be searched it does, so that reading it gives the true cause."""
    try:
        return bool(path.stat())
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)


def file_named(name: str, folder: Path | None) -> Path:
    """In a folder, or else among the shipped ones. Without a folder, only those may be named."""
    path = folder and folder / os.path.expanduser(name)  # noqa: PTH111 (Path's raises on ~nobody)
    if path and may_exist(path):
        return path
    for shipped in shipped_files("*.txt"):
        if shipped.name == name:
            return shipped
    if path is None:
        raise GaleError(f"The file {name!r:.80} is not at hand. Put its text in the scenario.")
    raise GaleError(f"There is no file {str(path)!r:.200}.")


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise GaleError(f"Cannot read it: {error.strerror}.") from None
    if not data:
        raise GaleError("It is empty.")
    if len(data) > most_bytes:
        raise GaleError(f"It may be at most {most_bytes:,} bytes.")
    text = charset_normalizer.from_bytes(data, cp_isolation=NOTEPAD_ENCODINGS, threshold=1).best()
    if text is None:
        raise GaleError("It is not a text file.")
    return StringIO(str(text), newline=None).read()
