"""Find the column names and the first row of data among titles, comments and units."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from helpers.tables.dates import DATE
from helpers.tables.numbers import MISSING_VALUE, marks_of
from helpers.tables.options import Options

Row = list[str]

HEAD_ROWS = 200  # the layout is judged on this many rows

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%]?|°.?|.*[/²³].*|h|min|sec|mph|ft|in|lb|ppm"
    r"|[GMkcmµμun]?(m|s|g|L|l|V|A|N|J|W|K|M|Pa|Hz|Ω|mol)"
)


def is_value(cell: str) -> bool:
    return bool(marks_of(cell) or DATE.fullmatch(cell))


def find_layout(
    rows: list[Row], commented: Sequence[Row], options: Options, notes: list[str]
) -> tuple[Row, int]:
    """Return the names, if any, and the number of rows above the data.

    `commented` holds the comment lines, split into cells, that might be the names.
    """
    if not any(map(any, rows)):
        raise ValueError("The file is empty: check that it was saved with the table in it.")
    if options.header:
        if options.header > len(rows) or not any(rows[options.header - 1]):
            raise ValueError(f"Row {options.header} holds no names: set header to a row that does.")
        _note_titles(rows[: options.header - 1], notes)
        return rows[options.header - 1], options.header

    absent = {*MISSING_VALUE, *options.missing}
    filled_rows = [row for row in rows if any(row)]
    columns = list(zip_longest(*filled_rows[len(filled_rows) // 2 :], fillvalue=""))
    used = [place for place, column in enumerate(columns) if any(column)]
    numeric = [place for place in used if _mostly_values(columns[place], absent)]

    def cells(row: Row, places: list[int]) -> Row:
        return [row[place] for place in places if place < len(row) and row[place]]

    def is_data(row: Row) -> bool:
        present = [cell for cell in cells(row, numeric) if cell not in absent]
        is_label = any(cell.endswith(":") for cell in row[:1])  # "Date:", "2025-01-31"
        wide = len(cells(row, used)) >= min(2, len(used))
        return bool(present) and all(map(is_value, present)) and wide and not is_label

    def merit(at: int) -> tuple[int, int, int]:
        """Names are words, one for each column."""
        named = cells(rows[at], used)
        words = sum(not is_value(cell) for cell in named)
        return len(named) - (0 < words < len(named)), words, len(rows[at]) <= len(columns)

    def could_be_names(row: Row) -> bool:
        named = cells(row, used)
        is_title = len(used) > 1 and named == cells(row, used[:1])
        return not is_title and any(not is_value(cell) and cell not in absent for cell in named)

    first = next((at for at, row in enumerate(rows) if is_data(row)), len(rows))
    candidates = [at for at in range(first) if could_be_names(rows[at])]
    if options.header is False or not candidates:
        start = next((at for at, row in enumerate(rows) if _has_data(row, absent)), 0)
        _note_titles(rows[:start], notes)
        if options.header is False:
            return [], start
        if names := next((row for row in commented if len(row) == len(columns)), []):
            return names, start
        notes.append(
            f"No column names were found: set header={start + 1} if row {start + 1} holds them."
        )
        return [], start

    def continues(at: int) -> bool:
        """Is this row the units, or a first row of data with a stray word, under the names?"""
        under = at - 1 in candidates and merit(at - 1) >= merit(at)
        return under and (_is_units(rows[at]) or len(set(cells(rows[at], numeric))) < 2)

    if numeric:
        header = max(candidates, key=lambda at: (merit(at), at))
        while continues(header):
            header -= 1
    else:
        header = max(candidates, key=lambda at: (merit(at)[0], -at))
    _note_titles(rows[:header], notes)
    names = rows[header]
    if any(map(is_value, names)):
        notes.append(f"Row {header + 1} is read as the column names: set header=False if not.")
    if header + 1 in candidates and _is_units(units := rows[header + 1]):
        notes.append(f"Row {header + 2} is read as units, and added to the column names.")
        return [_with_unit(*pair) for pair in zip_longest(names, units, fillvalue="")], header + 2
    return names, header + 1


def unique_names(names: Row, width: int) -> Row:
    """Give each of `width` columns a tidy name of its own."""
    unique: Row = []
    for place, name in enumerate((names + [""] * width)[:width]):
        name = stem = " ".join(unicodedata.normalize("NFC", name).split()) or f"column {place + 1}"
        repeat = 1
        while name in unique:
            name = f"{stem} ({(repeat := repeat + 1)})"
        unique.append(name)
    return unique


def _mostly_values(column: Sequence[str], absent: set[str]) -> bool:
    present = [cell for cell in column if cell not in absent][:30]
    return bool(present) and 2 * sum(map(is_value, present)) >= len(present)


def _has_data(row: Row, absent: set[str]) -> bool:
    return any(is_value(cell) or (cell and cell in absent) for cell in row)


def _is_units(row: Row) -> bool:
    return all(map(_UNIT.fullmatch, row)) and not MISSING_VALUE.intersection(set(row) - {"", "-"})


def _with_unit(name: str, unit: str) -> str:
    return name if unit in ("", "-") else f"{name} ({unit.strip('()[]')})"


def _note_titles(rows: list[Row], notes: list[str]) -> None:
    if titles := [" ".join(filter(None, row)) for row in rows if any(row)]:
        shown = ", ".join(repr(title[:40]) for title in titles[:3]) + ", …" * (len(titles) > 3)
        notes.append(f"The text above the table is left out: {shown}.")
