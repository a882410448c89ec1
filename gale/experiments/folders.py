"""Naming, making and locking the folders that results go to."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from gale.errors import GaleError

LOCK = ".lock"
STUDIES = ("sweep.json", "tune.json")
RECORDS = ("run.json", *STUDIES)  # a folder of results has one of them


def safe_name(text: str) -> str:
    """A file name from a user's text. A saved run could call its scenario anything."""
    return re.sub(r"[^\w.-]+", "_", text)[:80]


def unused_folder(scenario: str) -> Path:
    """runs/classic-1, or else runs/classic-2, and so on."""
    name = safe_name(scenario)
    return next(path for n in count(1) if not os.path.lexists(path := Path("runs", f"{name}-{n}")))


def claim_folder(scenario: str) -> Path:
    """Make an unused folder, which no other command can then take for unused."""
    while True:
        folder = unused_folder(scenario)
        folder.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):
            folder.mkdir()
            return folder


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise GaleError(f"Cannot make the folder {path}: {error.strerror}.") from None


@contextmanager
def locked(path: Path, name: str = LOCK) -> Iterator[None]:
    lock = FileLock(path / name, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise GaleError(f"Another gale command is writing to {path}.") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the lock's name
    try:
        yield
    finally:
        with suppress(OSError):
            (path / name).unlink()
        lock.release()
