"""Turn whatever was passed as x or y into columns of float64, with NaN for missing values."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def dot(a: Floats, b: Floats) -> float:
    """Σ a·b. Unlike `a @ b`, einsum starts no threads, which stall when the machine is busy."""
    return float(np.einsum("i,i", a, b))


@dataclass
class Column:
    """One variable. Dates are days since `origin`; categories are positions in `levels`."""

    name: str
    values: Floats
    origin: pd.Timestamp | None = None
    levels: list[Any] | None = None

    @property
    def label(self) -> str:
        """The name, with the unit where this module chose one."""
        if self.origin is None:
            return self.name
        return f"{self.name} (days since {str(self.origin).removesuffix(' 00:00:00')})"


def column_name(title: object) -> str:
    """A numbered column gets a word in front, or an equation would read "4.9·0"."""
    return title if isinstance(title, str) else f"column {title}"


def read_columns(data: Any, name: str) -> tuple[list[Column], pd.Index | None]:
    """The columns in `data`, and its row labels if it has any. `name` stands in for no name."""
    if isinstance(data, pd.Index | pd.Categorical):  # An array would forget their categories.
        return read_columns(pd.Series(data), name)[0], None
    if isinstance(data, pd.Series):
        title = name if data.name is None else column_name(data.name)
        return [_read_series(data, title)], data.index
    if isinstance(data, pd.DataFrame):
        return [
            _read_series(series, column_name(title)) for title, series in data.items()
        ], data.index
    try:
        array = np.asanyarray(data)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all the same.") from None
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a list, array or column of values, or a table of such columns, "
            f"but it is {_describe(data, array)}."
        )
    if array.dtype.kind in "US":
        array = np.asanyarray(data, dtype=object)  # Otherwise one word turns every number to text.
    if array.ndim == 1 or array.shape[1] == 1:
        return [_read_array(array.reshape(-1), name)], None
    return [_read_array(part, f"{name}{i}") for i, part in enumerate(array.T, start=1)], None


def _describe(data: Any, array: np.ndarray) -> str:
    return f"{array.ndim}-dimensional" if array.ndim else f"a single {type(data).__name__}"


def _read_array(array: np.ndarray, name: str) -> Column:
    if array.dtype.kind in "fiub" and not isinstance(array, np.ma.MaskedArray):
        return Column(name, np.asarray(array, dtype=float).reshape(-1))
    return _read_series(pd.Series(array), name)


def _read_series(series: pd.Series, name: str) -> Column:
    dtype = series.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "fiub":
        return Column(name, np.asarray(series.values, dtype=float))
    if isinstance(dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return Column(name, np.where(codes < 0, np.nan, codes), levels=list(dtype.categories))
    if pd.api.types.infer_dtype(series, skipna=True) in ("datetime64", "datetime", "date"):
        # Separate datetimes have different offsets either side of a change of the clocks.
        zoned = dtype == "object" and all(getattr(d, "tzinfo", None) for d in series.dropna())
        dates = pd.to_datetime(series, utc=zoned)
        origin = dates.min()
        days = (dates - origin) / pd.Timedelta(days=1)
        return Column(name, days.to_numpy(dtype=float), origin=origin)
    if dtype.kind not in "fiub":
        _refuse_non_numbers(series.dropna(), name)
    return Column(name, series.to_numpy(dtype=float, na_value=np.nan))


def _refuse_non_numbers(series: pd.Series, name: str) -> None:
    for row, value in series.items():
        if isinstance(value, str):
            raise ValueError(
                f"{name} holds text, such as {value!r} in row {row}. If it should be numbers, "
                "convert it with pd.to_numeric; if dates, with pd.to_datetime. If it names groups, "
                'such as species, make it a pandas column with .astype("category").'
            )
        if not isinstance(value, Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} holds a {type(value).__name__} in row {row}. "
                "Convert it to real numbers in a unit of your choice."
            )
