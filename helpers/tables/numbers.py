"""The ways to write a number, and the ways to leave one out."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

MISSING_TEXT = ["", "NA", "N/A", "#N/A", "NaN"]
# In a column of text these could be real values: "None", or "Na" for sodium.
_MISSING_WORDS = "- -- --- – — . .. ? n.a. <NA> #NA NaT null none missing"
_SPREADSHEET_ERRORS = "#DIV/0! #VALUE! #NUM! #REF! #NAME? #NULL!"
MISSING_VALUE = {
    spelling
    for word in MISSING_TEXT + _MISSING_WORDS.split() + _SPREADSHEET_ERRORS.split()
    for spelling in (word, word.lower(), word.upper(), word.title())
}

# "1,234" and "1.234" are numbers under either decimal mark, but not the same number.
DOUBTFUL = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")

_TYPOGRAPHY = str.maketrans("−–－．，’\xa0\u202f\u2009", "---.,'   ")
_ACCOUNTING = re.compile(r"\(([\d., ']+)\)|([\d., ']+)-")
_UNIT = re.compile(r"([$€£¥%] ?| [$€£¥%])")


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    mark = f"[{thousands} ']"
    grouped = rf"[1-9]\d{{0,2}}({mark}\d{{3}})+|[1-9]\d?({mark}\d\d)+{mark}\d{{3}}"  # or 1,23,456
    number = rf"(\d+|{grouped})([{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(({number})(e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def tidy(cell: str) -> str:
    """Rewrite −5, (5), 5- and -$5 as -5."""
    cell = _UNIT.sub("", cell.translate(_TYPOGRAPHY))
    negative = _ACCOUNTING.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def marks_of(cell: str) -> str:
    """The decimal marks under which a cell is a number: ".", ",", both or neither."""
    cell = tidy(cell)
    return "".join(mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(cell))


def proven_marks(cells: Iterable[str]) -> Iterator[str]:
    """The decimal mark of each cell that leaves no doubt, such as "1,5" or "1,234.5"."""
    return (marks for marks in map(marks_of, cells) if len(marks) == 1)


def to_numbers(name: str, cells: pd.Series, decimal: str, notes: list[str]) -> pd.Series:
    """Convert filled cells to numbers, with NaN for those that are not."""
    codes, spellings = pd.factorize(cells)
    grammar, to_python = _GRAMMARS[decimal], _TO_PYTHON[decimal]
    units = ["".join(_UNIT.findall(str(each))).strip() for each in spellings]
    unit = max(sorted(set(units)), key=units.count)
    if unit:
        notes.append(f"The {unit} sign is left off the numbers in {name!r}.")

    def value(cell: str | float, cell_unit: str) -> float:
        if cell_unit != unit:  # 0.5 among percentages may mean 50% or 0.5%
            return np.nan
        if not isinstance(cell, str):
            return cell
        if not grammar.fullmatch(cell := tidy(cell)):
            return np.nan
        cell = cell.translate(to_python)
        return int(cell) if cell.lstrip("+-").isdigit() and len(cell) < 20 else float(cell)

    return pd.Series(np.array(list(map(value, spellings, units)))[codes], cells.index)
