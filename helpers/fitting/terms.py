"""The terms of a model: which numeric columns stand for its predictors, and their names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from helpers.fitting.columns import Column, Floats, read_columns

MAX_DEGREE = 30
MAX_TERMS = 500
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_name(name: str, power: int) -> str:
    """Such as "x²"."""
    return name if power == 1 else name + str(power).translate(_SUPERSCRIPTS)


class Terms:
    """A number is its own column; a category becomes one column of 0s and 1s for each level."""

    def __init__(self, predictors: list[Column], degree: int, intercept: bool) -> None:
        if not isinstance(degree, int | np.integer) or not 1 - intercept <= degree <= MAX_DEGREE:
            raise ValueError(
                f"degree must be a whole number from {1 - intercept} to {MAX_DEGREE}, "
                f"not {degree!r}. Use 1 for a line and 2 for a parabola."
            )
        self.predictors = predictors
        self.is_curve = len(predictors) == 1 and predictors[0].levels is None
        if degree != 1 and not self.is_curve:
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
        if self.is_curve:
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
        if isinstance(new_x, pd.Series) and len(names) > 1:
            new_x = new_x.to_dict()  # One row of a table.
        if isinstance(new_x, Mapping):
            single = all(np.ndim(value) == 0 for value in new_x.values())
            new_x = pd.DataFrame([new_x] if single else new_x)
        elif single := np.ndim(new_x) == (len(names) > 1):
            new_x = [new_x]
        if isinstance(new_x, pd.DataFrame):
            new_x = new_x.rename(columns=str)
            if absent := [name for name in names if name not in new_x]:
                raise ValueError(f"To predict, this model also needs a column {absent[0]!r}.")
            new_x = new_x[names]
        if any(column.levels is not None for column in self.predictors):
            new_x = self._with_categories(pd.DataFrame(new_x))
        columns, labels = read_columns(new_x, "x")
        if len(columns) != len(names):
            raise ValueError(f"Each new point needs {len(names)} value(s): {', '.join(names)}.")
        values = [_like(new, old) for new, old in zip(columns, self.predictors, strict=True)]
        return self.encode(values), labels, single

    def _with_categories(self, table: pd.DataFrame) -> pd.DataFrame:
        pairs = zip(table.columns, self.predictors, strict=False)
        return table.astype({title: "category" for title, old in pairs if old.levels is not None})


def _like(new: Column, old: Column) -> Floats:
    """The values of `new` on the scale that `old` had when the model was fitted."""
    if (new.origin is None) != (old.origin is None):
        kind = "numbers" if old.origin is None else 'dates, such as pd.Timestamp("2025-03-31")'
        raise ValueError(f"This model was fitted with {old.name} as {kind}. Give it the same kind.")
    if new.origin is not None and old.origin is not None:
        if (new.origin.tz is None) != (old.origin.tz is None):
            raise ValueError("Give the new dates a time zone only if the fitted dates had one.")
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
    return np.array([*(code_of.get(level, np.nan) for level in new.levels), np.nan])[new_codes]
