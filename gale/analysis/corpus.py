"""A corpus: messages of symbols, and perhaps the attributes of what each one means."""

import csv
import re
import sys
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.errors import GaleError, unknown
from gale.text_files import read_text

MAX_BYTES, MAX_ROWS, MAX_SYMBOLS = 200_000_000, 2_000_000, 20_000_000
MAX_LENGTH, MAX_ATTRIBUTES = 1000, 100
DELIMITERS, TITLE_LINES = ",;\t|", 20
TRUE_HEADS = "true_heads"
Numbers = NDArray[np.int64]
Divide = Callable[[str], list[str]]  # a message into its symbols
PUNCTUATION = re.compile(r"""[.,;:!?"“”„«»()\[\]…—]|(?<!\w)['‘’]|['’](?!\w)""")


class Corpus(NamedTuple):
    """Each distinct symbol, and each value of an attribute, is a number from 0."""

    symbols: Numbers  # of all messages, end to end
    lengths: Numbers
    messages: Numbers  # the same number for the same message
    meanings: Numbers  # row × attribute
    attributes: list[str]
    warnings: list[str]
    names: list[str]  # of the symbols
    true_heads: "pd.Series[Any] | None"  # as written, since only links need them
    divide: Divide

    @classmethod
    def of(cls, table: pd.DataFrame, divide: Divide = str.split, ignore: Any = ()) -> Self:
        """From a `message` column and the others. A mistake is named by the table's index."""
        table = table.rename(columns=lambda name: str(name).strip().lower())
        table = table.rename(columns=dict.fromkeys(("true heads", "true-heads"), TRUE_HEADS))
        for twice in table.columns[table.columns.duplicated()]:
            raise GaleError(f"Two columns are called {twice!r}.")
        for name in ("message", *(each.strip().lower() for each in ignore)):
            if name not in table:
                raise unknown("column", name, [*table])
        table = table.drop(columns=[each.strip().lower() for each in ignore])
        if "message" not in table:
            raise GaleError("The column message cannot be ignored.")
        if not 0 < len(table) <= MAX_ROWS or len(table.columns) > MAX_ATTRIBUTES + 1:
            raise GaleError(
                f"A corpus has 1 to {MAX_ROWS:,} rows and up to {MAX_ATTRIBUTES} attributes, not "
                f"{len(table):,} and {len(table.columns) - 1:,}."
            )
        true_heads = table.pop(TRUE_HEADS) if TRUE_HEADS in table else None
        columns = {str(name): texts_of(table[name]) for name in table}
        said = [*_divided(texts := columns.pop("message"), divide)]
        if true_heads is not None and divide is not str.split and said != [*map(str.split, texts)]:
            true_heads = None  # they are of other words than these
        lengths = np.array([*map(len, said)])
        meanings = np.array([*map(_numbered, columns.values())], np.int64).reshape(-1, len(table)).T
        symbols, names = pd.factorize(np.fromiter(chain.from_iterable(said), object))
        messages, doubts = _numbered(map(" ".join, said)), [*_doubts(columns)]
        return cls(
            symbols, lengths, messages, meanings, [*columns], doubts, [*names], true_heads, divide
        )


def _divided(texts: list[str], divide: Divide) -> Iterator[list[str]]:
    """Refuses as soon as a limit is passed, before the symbols can fill memory."""
    total = 0
    for text in texts:
        if len(text) > 100 * MAX_LENGTH or len(symbols := divide(text)) > MAX_LENGTH:
            raise GaleError(
                f"A message may have {MAX_LENGTH:,} symbols and {100 * MAX_LENGTH:,} characters, "
                f"and {text!r:.30}… has more."
            )
        if (total := total + len(symbols)) > MAX_SYMBOLS:
            raise GaleError(f"A corpus may have {MAX_SYMBOLS:,} symbols, and this has more.")
        yield [*map(sys.intern, symbols)]


def divider(characters: bool, prose: bool) -> Divide:
    split: Divide = (lambda text: [*"".join(text.split())]) if characters else str.split
    if prose:  # a mark of punctuation is a word, unless it is inside one, as in don't
        return lambda text: split(PUNCTUATION.sub(r" \g<0> ", text.lower()))
    return split


def texts_of(column: "pd.Series[Any]") -> list[str]:
    cells = column.astype(object).where(column.notna(), "")
    texts = [
        " ".join(map(str, cell))
        if np.iterable(cell) and not isinstance(cell, str)
        else str(cell).strip()
        for cell in cells
    ]
    if "" in texts:
        place = f"{column.index.name or 'row'} {column.index[texts.index('')]}"
        raise GaleError(f"{place.capitalize()} has no {column.name}.")
    return [normalize("NFC", text) for text in texts]


def _doubts(attributes: dict[str, list[str]]) -> Iterator[str]:
    for name, texts in attributes.items():
        values, seen = dict.fromkeys(texts), dict[str, str]()
        if len(values) == len(texts) > 2 and len(attributes) > 1:
            yield f"{name} differs in every row. If it is no attribute, give --ignore {name!r}."
        for value in values:
            key = re.sub(
                r"^[^\w¬]+(?=[^\W\d])|\.0+$|(?<=\w)\W+$", "", normalize("NFKC", value).casefold()
            )
            if (other := seen.setdefault(key, value)) != value:
                yield f"{name} has both {other!r:.40} and {value!r:.40}, which count as different."
                break


def _numbered(items: Any) -> Numbers:
    return np.asarray(pd.factorize(np.fromiter(items, object))[0], np.int64)


def read_corpus(path: Path) -> pd.DataFrame:
    """A table with a `message` column, or else a sentence on each line. Its index is the lines."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise GaleError("Save it as CSV first.")
    text = read_text(path, MAX_BYTES)
    if any(islice(re.finditer(".+", text), MAX_ROWS + TITLE_LINES, None)):
        raise GaleError(f"A corpus may have {MAX_ROWS:,} rows, and this has more.")
    if text.count("\n") > 5 * MAX_ROWS:
        raise GaleError(f"It may have {5 * MAX_ROWS:,} lines, empty ones included.")
    lines = [*StringIO(text)]
    is_text = path.suffix.lower() == ".txt"
    for start, line in enumerate(islice(lines, TITLE_LINES)):
        for delimiter in "\t" if is_text else DELIMITERS:
            cells = [
                cell.strip().lower()
                for cell in next(
                    csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
                )
            ]
            if "message" in cells and (len(cells) > 1 or not is_text):
                return _table(lines, start, delimiter)
    if path.suffix.lower() in (".csv", ".tsv") or all(
        "\t" in line.strip() for line in lines[:TITLE_LINES]
    ):
        raise GaleError(
            "It has no column called message. Plain sentences go in a .txt with no tabs."
        )
    said = pd.Series(lines, pd.RangeIndex(1, len(lines) + 1, name="line")).str.strip()
    return said[said != ""].to_frame("message")


def _table(lines: list[str], start: int, delimiter: str) -> pd.DataFrame:
    """Columns with no name are left out: a spreadsheet's spare ones, and the index of pandas."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: dict[int, list[str]] = {}
    try:
        header = next(reader)
        for row in reader:
            if any(map(str.strip, row[len(header) :])):
                raise csv.Error(f"it has {len(row)} cells under {len(header)} headings")
            if any(map(str.strip, row)):
                rows[start + reader.line_num] = (row + [""] * len(header))[: len(header)]
    except csv.Error as error:
        raise GaleError(f"Line {start + reader.line_num:,} cannot be read: {error}.") from None
    table = pd.DataFrame([*rows.values()], pd.Index([*rows], name="line"), header, object)
    return table.loc[:, [not re.fullmatch(r"\s*(Unnamed: \d+)?", name) for name in header]]
