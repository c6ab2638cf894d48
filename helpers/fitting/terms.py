"""The terms of a model: which numeric columns stand for its predictors, and their names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers.fitting.columns import Column, Floats, column_name, read_columns

MAX_DEGREE = 30
MAX_TERMS = 500
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_name(name: str, power: int) -> str:
    """Such as "x²"."""
    return name if power == 1 else name + str(power).translate(_SUPERSCRIPTS)


class Terms:
    """A number is its own column; each category but the baseline gets a column of 0s and 1s."""

    def __init__(self, predictors: list[Column], degree: int, intercept: bool) -> None:
        if not isinstance(degree, int | np.integer) or not 1 - intercept <= degree <= MAX_DEGREE:
            raise ValueError(
                f"degree must be a whole number from {1 - intercept} to {MAX_DEGREE}, "
                f"not {degree!r}. Use 1 for a line and 2 for a parabola."
            )
        self.predictors = predictors
        self.has_one_x = len(predictors) == 1 and predictors[0].levels is None
        if degree != 1 and not self.has_one_x:
            raise ValueError(
                "degree needs a single numeric predictor. With several, add each power as a "
                'column of its own, such as table["x squared"] = table["x"] ** 2.'
            )
        self.baselines: dict[str, Any] = {}
        self._sources: list[tuple[int, int | None]] = []  # (predictor, level) for each column
        needs_baseline = intercept
        for position, column in enumerate(predictors):
            if column.levels is None:
                self._sources.append((position, None))
                continue
            codes = np.unique(column.values).astype(int).tolist()
            if len(codes) == 1:
                raise ValueError(f"{column.name} does not vary: it has one category. Leave it out.")
            # Indicators for every level would add up to the constant column, so one is left out.
            if needs_baseline:
                self.baselines[column.name] = column.levels[codes.pop(0)]
            needs_baseline = True
            self._sources += [(position, code) for code in codes]
        if len(self._sources) > MAX_TERMS:
            raise ValueError(
                f"This model has {len(self._sources):,} terms and the limit is {MAX_TERMS}. Check "
                "that each row is one observation, and that no category is really an identifier."
            )
        if self.has_one_x:
            self.names = [power_name(predictors[0].name, k) for k in range(1, degree + 1)]
        else:
            self.names = [self._name(predictors[i], code) for i, code in self._sources]

    @staticmethod
    def _name(column: Column, code: int | None) -> str:
        if column.levels is None or code is None:
            return column.name
        return f"{column.name}[{column.levels[code]}]"

    def encode(self, values: list[Floats] | None = None) -> list[Floats]:
        """The numeric columns, given one array for each predictor (by default, the fitted ones)."""
        values = values or [column.values for column in self.predictors]
        return [
            values[i] if code is None else np.where(np.isnan(values[i]), np.nan, values[i] == code)
            for i, code in self._sources
        ]

    def read_new(self, new_x: Any) -> tuple[list[Floats], pd.Index | None, bool]:
        """New x values as numeric columns, their labels, and whether they were a single point."""
        names = [column.name for column in self.predictors]
        if self.has_one_x and isinstance(new_x, np.ndarray) and new_x.ndim == 1:
            # Explorers ask for arrays many times a second, and an array needs no table.
            return [_like(read_columns(new_x, names[0])[0][0], self.predictors[0])], None, False
        if isinstance(new_x, pd.Series) and _is_row(new_x, names):
            new_x = new_x.to_dict()
        labels = new_x.index if isinstance(new_x, pd.Series | pd.DataFrame) else None
        table, single = _as_table(new_x, names)
        for place, old in enumerate(self.predictors):
            if old.levels is not None:
                table.isetitem(place, table.iloc[:, place].astype("category"))
        pairs = zip(read_columns(table, "x")[0], self.predictors, strict=True)
        return self.encode([_like(new, old) for new, old in pairs]), labels, single


def _is_row(series: pd.Series, names: list[str]) -> bool:
    """Is this one row of a table, such as cars.iloc[0], rather than a column?"""
    return series.index.dtype.kind == "O" and all(name in series.index for name in names)


def _as_table(new_x: Any, names: list[str]) -> tuple[pd.DataFrame, bool]:
    """A table with just the columns `names`, and whether `new_x` was a single point."""
    if isinstance(new_x, pd.Series) and len(names) > 1:
        new_x = new_x.to_frame()
    if isinstance(new_x, Mapping | pd.DataFrame):
        single = all(np.ndim(new_x[title]) == 0 for title in new_x)
        table = pd.DataFrame([new_x] if single else new_x).rename(columns=column_name)
        if absent := [name for name in names if name not in table]:
            raise ValueError(f"To predict, this model also needs a column {absent[0]!r}.")
        return table[names], single
    dimensions_of_a_point = 0 if len(names) == 1 else 1
    single = np.ndim(new_x) == dimensions_of_a_point
    table = pd.DataFrame([new_x] if single or np.ndim(new_x) == 0 else new_x)
    if table.shape[1] != len(names):
        raise ValueError(f"Each new point needs {len(names)} value(s): {', '.join(names)}.")
    return table.set_axis(names, axis="columns"), single


def _like(new: Column, old: Column) -> Floats:
    """The values of `new` on the scale that `old` had when the model was fitted."""
    if (new.origin is None) != (old.origin is None):
        kind = "numbers" if old.origin is None else 'dates, such as pd.Timestamp("2025-03-31")'
        raise ValueError(f"This model was fitted with {old.name} as {kind}. Give it the same kind.")
    if new.origin is not None and old.origin is not None:
        if (new.origin.tz is None) != (old.origin.tz is None):
            zone = old.origin.tz or "no time zone"
            raise ValueError(f"The fitted dates had {zone}. Give the new dates the same.")
        return new.values + (new.origin - old.origin) / pd.Timedelta(days=1)
    if new.levels is None:
        return new.values
    if old.levels is None:
        raise ValueError(f"This model was fitted with {old.name} as numbers, not as categories.")
    code_of = {old.levels[code]: code for code in np.unique(old.values).astype(int)}
    new_codes = np.nan_to_num(new.values, nan=-1).astype(int)
    for level in (new.levels[code] for code in np.unique(new_codes) if code >= 0):
        if level not in code_of:
            raise ValueError(f"The fitted data had no {old.name} {level!r}, only {[*code_of]}.")
    old_codes = [code_of.get(level, np.nan) for level in new.levels]
    return np.array([*old_codes, np.nan])[new_codes]  # A missing value, −1, picks the last.
