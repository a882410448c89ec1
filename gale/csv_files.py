"""Tables on their way to CSV files, in which a user's text stays text."""

from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from gale.game import Column, Table

# Formulas, numbers, truth values, and what pandas reads as missing.
NOT_PLAINLY_TEXT = r"^([-=+@#'0-9]|(NA|None|<NA>|(?i:true|false|null|nan|n/a))$)"


def _column(cells: "pd.Series[Any]") -> Column:
    is_text = not pd.api.types.is_numeric_dtype(cells)
    return (np.arange(len(cells)), tuple(cells)) if is_text else cells.to_numpy()


def csv_of(table: Table | pd.DataFrame, header: bool = True) -> bytes:
    if isinstance(table, pd.DataFrame):
        table = {str(name): _column(cells) for name, cells in table.items()}
    text = BytesIO()
    frame = pl.DataFrame([_series(name, column) for name, column in table.items()])
    frame.write_csv(text, include_header=header)
    return text.getvalue()


def _series(name: str, column: Column) -> pl.Series:
    if isinstance(column, tuple):
        codes, names = column
        return _cells(names).gather(codes.astype(np.int64)).alias(name)
    if isinstance(column, np.ma.MaskedArray):
        return pl.Series(name, column.data).scatter(np.flatnonzero(column.mask), None)
    return pl.Series(name, column, nan_to_null=True)


@lru_cache(16)
def _cells(names: tuple[str, ...]) -> pl.Series:
    """A ' keeps a spreadsheet from taking a name for anything but text. Entry −1 is empty."""
    return pl.Series([*names, None], dtype=pl.String).str.replace(NOT_PLAINLY_TEXT, "'$0")
