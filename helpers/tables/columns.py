"""Decide whether a column holds numbers, dates or text, and convert it."""

from collections import Counter
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from helpers.tables.dates import DATE, to_dates
from helpers.tables.numbers import (
    DOUBTFUL,
    MISSING_TEXT,
    MISSING_VALUE,
    marks_of,
    proven_marks,
    tidy,
    to_numbers,
)
from helpers.tables.options import Options


class Hints(NamedTuple):
    """What the table as a whole says about its numbers."""

    sep: str
    decimal: str | None  # the one mark that its first rows prove, if there is one

    @classmethod
    def of(cls, rows: list[list[str]], sep: str) -> Self:
        marks = set(proven_marks({cell for row in rows for cell in row}))
        return cls(sep, marks.pop() if len(marks) == 1 else None)

    @property
    def usual_decimal(self) -> str | None:
        """Files with commas or spaces between the cells are written with decimal points."""
        return "." if self.sep in ", " else None


def convert(
    name: str, cells: pd.Series, hints: Hints, options: Options, notes: list[str]
) -> pd.Series:
    """Convert one column of cells, which is indexed by row number."""
    codes = pd.to_numeric(list(options.missing), errors="coerce")  # such as -999
    if cells.dtype.kind == "M":
        return cells
    if cells.dtype.kind in "if":
        if "date" in name.lower() and cells.dropna().between(20_000, 60_000).all():
            notes.append(
                f"{name!r} holds numbers: if they are dates, format them so and save again."
            )
        return cells.mask(cells.isin(codes)) if len(codes) else cells
    absent = {*MISSING_VALUE, *options.missing}
    spread = cells.iloc[:: 1 + len(cells) // 500].dropna()
    sample = [str(cell).strip() for cell in (spread if len(spread) > 50 else cells.dropna()[:500])]
    present = [cell for cell in sample if cell not in absent]
    numbers = sum(bool(marks_of(cell)) for cell in present)
    dates = sum(bool(DATE.fullmatch(cell)) for cell in present)
    if any(cell != cell.strip() for cell in set(np.asarray(cells)) if isinstance(cell, str)):
        cells = cells.map(lambda cell: cell.strip() if isinstance(cell, str) else cell)
        cells = cells.mask(cells.isin([*MISSING_TEXT, *options.missing]))
    if 2 * max(numbers, dates) < len(present) or (sample and not present):
        return cells.astype("str")
    filled = cells[~cells.isin(absent)].dropna()
    if filled.empty:
        return pd.Series(np.nan, cells.index)
    if numbers >= dates:
        decimal = options.decimal or _decimal_mark(name, filled, hints, notes)
        kind, values = "a number", to_numbers(name, filled, decimal, notes)
    else:
        kind, values = "a date", to_dates(name, filled, options.dayfirst, notes)
    if len(strays := filled[values.isna()]):
        row, stray = strays.index[0], strays.iloc[0]
        may_be_name = row == filled.index[0] or name.startswith("column ")
        as_names = f"set header={row} if it is the column's name, " * int(may_be_name)
        others = f" (one of {len(strays):,} such cells)" * (len(strays) > 1)
        raise ValueError(
            f"Row {row} of column {name!r} holds {stray!r}, which is not {kind} like "
            f"the rest{others}: correct it, count it as missing with missing=[{stray!r}], "
            f"{as_names}or list only the columns that you need in columns=[...]."
        )
    return (values.mask(values.isin(codes)) if numbers >= dates else values).reindex(cells.index)


def _decimal_mark(name: str, cells: pd.Series, hints: Hints, notes: list[str]) -> str:
    """Go by the column's own cells, then by the rest of the table, and otherwise ask."""
    texts = [cell for cell in cells.unique() if isinstance(cell, str)]
    proven = Counter(islice(proven_marks(texts), 500))
    mark = proven.most_common(1)[0][0] if proven else hints.decimal
    doubtful = [cell for cell in map(tidy, texts) if DOUBTFUL.fullmatch(cell)]
    # The mark of a doubtful cell stands before its last three digits.
    cell = next((cell for cell in doubtful if cell[-4] != (mark or hints.usual_decimal)), None)
    if cell is None:
        return mark or "."
    whole, fraction = cell[:-4] + cell[-3:], cell.replace(",", ".")
    for_whole = f'decimal="{"." if cell[-4] == "," else ","}" for {whole}'
    for_fraction = f'decimal="{cell[-4]}" for {fraction}'
    if mark:
        notes.append(f"In {name!r}, {cell!r} is read as {whole}: set {for_fraction}.")
        return mark
    if hints.sep == "\t" and all("." in each for each in doubtful):
        notes.append(f"In {name!r}, {cell!r} is read as {fraction}: set {for_whole}.")
        return "."
    raise ValueError(
        f"In column {name!r}, {cell!r} could be {whole} or {fraction}: "
        f"set {for_whole} or {for_fraction}."
    )
