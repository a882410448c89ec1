"""The finished runs of a study, kept so that however it is stopped it need not do them again."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from gale.experiments.studies.jobs import Result


class Journal:
    def __init__(self, path: Path | None) -> None:
        """With no path it is a temporary file, which SQLite removes."""
        self._database = sqlite3.connect(path or "")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS runs "
            "(number INTEGER PRIMARY KEY, error TEXT, outcome TEXT, rows BLOB, tag TEXT)"
        )

    def close(self) -> None:
        self._database.close()

    @property
    def is_empty(self) -> bool:
        return not self._database.execute("SELECT 1 FROM runs").fetchone()

    def add(self, results: Iterable[Result], tag: str = "") -> None:
        with self._database:
            self._database.executemany(
                "REPLACE INTO runs VALUES (?, ?, ?, ?, ?)",
                (
                    (each.number, each.error, json.dumps(each.outcome), each.rows, tag)
                    for each in results
                ),
            )

    def finished(self, numbers: range, tag: str = "") -> set[int]:
        """A run that failed, or was added with another tag, is not among them."""
        query = (
            "SELECT number FROM runs WHERE number >= ? AND number < ? AND error = '' AND tag = ?"
        )
        found = self._database.execute(query, (numbers.start, numbers.stop, tag))
        return {number for (number,) in found}

    def results(self, numbers: range) -> Iterator[Result]:
        query = "SELECT * FROM runs WHERE number >= ? AND number < ? ORDER BY number"
        for number, error, outcome, rows, _ in self._database.execute(
            query, (numbers.start, numbers.stop)
        ):
            yield Result(number, json.loads(outcome), rows, error)
