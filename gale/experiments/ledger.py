"""Files that only grow, and can be cut back to the moment of a save."""

import csv
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gale.csv_files import csv_of
from gale.errors import GaleError
from gale.game import Rows, Table
from gale.record import Mark


class Ledger:
    def __init__(self, folder: Path, patterns: Iterable[str], marks: Mapping[str, Mark]) -> None:
        self._folder = folder
        self._patterns = list(patterns)
        self._unsynced: set[Path] = set()
        self._headers: dict[str, list[str]] = {}
        self.marks = dict(marks)

    def files(self) -> list[Path]:
        # Paths come from the folder and never from the marks, which anyone could have written.
        return [path for pattern in self._patterns for path in self._folder.glob(pattern)]

    def append(self, rows: Rows) -> None:
        for name, content in rows:
            size, crc32 = self.marks.get(name, Mark())
            if isinstance(content, bytes):
                data = content
            else:
                data = csv_of(self._under_its_header(name, content) if size else content, not size)
            with (self._folder / name).open("ab") as file:
                file.write(data)
            self._unsynced.add(self._folder / name)
            self.marks[name] = Mark(size + len(data), zlib.crc32(data, crc32))

    def _under_its_header(self, name: str, table: Table) -> Table:
        """A file that an earlier GALE began goes on with the columns that it has."""
        if name not in self._headers:
            with (self._folder / name).open(encoding="utf-8", newline="") as file:
                self._headers[name] = next(csv.reader(file))
        return {column: table[column] for column in self._headers[name]}

    def sync(self) -> None:
        """Make sure that the disk has all that the marks say."""
        with ThreadPoolExecutor(16) as threads:  # a disk takes hundreds much sooner together
            [*threads.map(_sync, self._unsynced)]
        self._unsynced.clear()

    def verify(self) -> None:
        """Check that each file still begins with what was written."""
        present = {path.name: path for path in self.files()}
        for name, mark in self.marks.items():
            if name not in present or _mark_of(present[name], mark.size) != mark:
                raise self._refusal(name, "changed" if name in present else "removed")

    def verify_last_rows(self, epoch: int) -> None:
        """Check that nothing but the rows of a run's last epoch lies beyond the marks."""
        for path in self.files():
            if path.name in self.marks:
                with path.open("rb") as file:
                    file.seek(self.marks[path.name].size)
                    starts = (re.split(rb"[, ]", line.strip(), maxsplit=1)[0] for line in file)
                    if not all(map(str(epoch).encode().startswith, starts)):
                        raise self._refusal(path.name, "added to")

    def _refusal(self, name: str, what: str) -> GaleError:
        return GaleError(
            f"{self._folder / name} has been {what} since it was written, so the run cannot go on "
            "from it. Put the original back. Or open the run with gale tui or gale web, and export "
            "it anew."
        )

    def verify_replaceable(self, files: Iterable[tuple[str, bytes]]) -> None:
        """Check that each of these, if it is there, is as it was written or was cut short."""
        for name, content in files:
            if (path := self._folder / name).exists() and not content.startswith(path.read_bytes()):
                raise GaleError(
                    f"{path} has been changed since it was written, and going on would replace "
                    "it. Move it out of the way first."
                )

    def cut_back(self) -> None:
        """Drop whatever lies beyond the marks."""
        for path in self.files():
            if path.name in self.marks:
                os.truncate(path, self.marks[path.name].size)
            else:
                path.unlink()


def _sync(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())


def _mark_of(path: Path, size: int) -> Mark:
    read = crc32 = 0
    with path.open("rb") as file:
        while block := file.read(min(size - read, 2**20)):
            read, crc32 = read + len(block), zlib.crc32(block, crc32)
    return Mark(read, crc32)
