"""CSV, TSV and columns set apart by spaces."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd
from bs4 import UnicodeDammit

from helpers.tables.columns import Hints
from helpers.tables.dates import ISO_DATE
from helpers.tables.layout import HEAD_ROWS, Row, find_layout, is_value
from helpers.tables.numbers import MISSING_TEXT, marks_of
from helpers.tables.options import Options

_HEAD_CHARACTERS = 300_000
_OPEN_QUOTE = 'A cell never ends: look for a quote (") without a partner, and remove it.'
_DOCUMENT = re.compile(r'\s*(<!doctype|<html|<\?xml|%PDF|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
_COMMENT = re.compile(r"#(?!N/?A\b|[A-Z/0]+[!?]).*")  # but not #N/A or #DIV/0!
_TRAILING_UNIT = re.compile(r"(?<![\d)\]]) ([(\[][^\d\s]\S*[)\]])")


def read_text(
    contents: bytes, options: Options, notes: list[str], path: Path | None
) -> tuple[Row, pd.DataFrame, Hints]:
    """Return the names, and the cells indexed by row number, with plain numbers converted."""
    text = as_saved = _decode(contents)
    sep = options.sep
    if text.startswith("```"):  # copied from a chat or a README
        text = re.sub(r"(?m)^```\w*", "", text)
    if announced := re.match(r'"?sep=([ -~\t])"?(?=[\r\n])', text):  # a first line meant for Excel
        text, sep = text[announced.end() :], sep or announced[1]
    sep = sep or _find_separator(text[:_HEAD_CHARACTERS].splitlines()[:HEAD_ROWS])
    text, comments = _blank_comments(text, sep)

    stream, rows, offsets = io.StringIO(text[:_HEAD_CHARACTERS], newline=""), [], [0]
    for row in islice(_split(stream, sep), HEAD_ROWS + len(comments)):
        rows.append(row)
        offsets.append(stream.tell())
    top = next((number for number, row in enumerate(rows, 1) if any(map(is_value, row))), 0)
    if options.header and options.header in comments and options.header <= len(rows):
        rows[options.header - 1] = _possible_names([comments[options.header]], sep)[0]
    above = [line for number, line in comments.items() if number < top]
    names, start = find_layout(rows, _possible_names(above, sep), options, notes)
    if below := [number for number in comments if number > top]:
        notes.append(f"Comment lines (#) in the data are left out, the first at row {below[0]}.")

    data = [row for row in rows[start:] if row]
    if sep == "," and not names and options.sep is None and options.header is None:
        _refuse_split_decimals(rows[:start], data)
    hints = Hints.of(data, sep)
    # pandas reads a file on all cores but a buffer on one, so give it the file if that will do.
    is_plain = (
        text is as_saved and contents.isascii() and text.count("\n", 0, offsets[start]) == start
    )
    body = path if path and is_plain else text[offsets[start] :].encode()
    cells = _read_cells(
        body, text.find(" ", offsets[start]) >= 0, start, names, data, hints, options
    )
    if '"' in text:
        _note_long_cells(cells, notes)
    return names, cells, hints


def _decode(contents: bytes) -> str:
    text = UnicodeDammit(contents, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or _DOCUMENT.match(text):
        raise ValueError(
            "This is a picture, a web page or some other file that is not a table: "
            'save the table from your spreadsheet as "CSV UTF-8" or as .xlsx, and read that.'
        )
    return text


def _split(lines: Iterable[str], sep: str) -> Iterator[Row]:
    if sep == " ":  # "Time (s)" is one name, so a no-break space holds it together
        lines = (_TRAILING_UNIT.sub("\xa0\\1", re.sub("[ \t]+", " ", x.strip())) for x in lines)
    try:
        for row in csv.reader(lines, delimiter=sep, skipinitialspace=True):
            yield [cell.strip() for cell in row]
    except csv.Error:
        raise ValueError(_OPEN_QUOTE) from None


def _find_separator(lines: list[str]) -> str:
    """Choose the separator that splits most lines and leaves the most digits in whole values."""
    lines = [line.partition(" # ")[0] for line in lines if line.strip()]
    lines = [line for line in lines if not _COMMENT.match(line.lstrip())] or lines
    digits, alike = {}, {}
    for sep in [each for each in "\t;|, " if each == " " or each in "".join(lines)]:
        rows = list(_split(lines, sep))
        data = rows[len(rows) // 2 :][:30]  # titles are in the first half
        if data and 2 * sum(len(row) > 1 for row in data) >= len(data):
            values = "".join(cell for row in data for cell in row if is_value(cell))
            digits[sep] = sum(map(str.isdigit, values))
            # Names that still hold a comma ("name,y") were not split in the right place.
            whole = [row for row in rows if sep != " " or not re.search(r"\D,", " ".join(row))]
            alike[sep] = sum(len(row) == len(data[-1]) for row in whole)
    best = max((sep for sep in digits if sep != " "), key=digits.__getitem__, default=None)
    if not digits.get(" ") or best in (";", "|"):
        return best or ","
    if best is None:
        is_one_column = all(map(is_value, lines[1:])) and len(lines[0].split()) == 1
        return "," if is_one_column else " "
    # Spaces also stand within cells ("Trial 1"), so they have to do better all round.
    lines_up = alike[" "] > alike[best] or (alike[" "] == alike[best] and best == ",")
    return " " if lines_up and digits[" "] > digits[best] else best


def _blank_comments(text: str, sep: str) -> tuple[str, dict[int, str]]:
    """Empty the comment lines, so that rows keep their numbers, and return them by number."""
    if "#" not in text:
        return text, {}
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    comments: dict[int, str] = {}
    number, counted_to = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal number, counted_to
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if before.strip(" " if sep == "\t" else None):
            is_comment = sep == " " and before[-1].isspace() and before.count('"') % 2 == 0
            return "" if is_comment else match[0]
        label, *rest = match[0].split(sep)
        if sep != " " and not label.startswith("# ") and any(is_value(x.strip()) for x in rest):
            return match[0]  # a sample called #1
        number += text.count("\n", counted_to, match.start())
        counted_to, comments[number] = match.start(), match[0]
        return ""

    return _COMMENT.sub(blank, text), comments


def _possible_names(comments: list[str], sep: str) -> list[Row]:
    """Split comments into cells, the one nearest to the data first."""
    lines = [line.lstrip("#") for line in reversed(comments) if re.search(r"[^\W\d]", line)]
    rows = [row for x in lines for way in (x.strip(), x) for row in _split([way], sep)]
    if sep == "\t":
        rows += _split(lines, " ")
    return [row for row in rows if not row[0].endswith(":")] + [[]]


def _read_cells(
    body: Path | bytes,
    has_spaces: bool,
    start: int,
    names: Row,
    head: list[Row],
    hints: Hints,
    options: Options,
) -> pd.DataFrame:
    """Let pandas convert the columns that leave no doubt, and keep the others as text."""
    width = max(map(len, [names, *head]))
    named = len(names) or Counter(map(len, head)).most_common(1)[0][0]
    skipped = start if isinstance(body, Path) else 0

    def parse(**how: object) -> pd.DataFrame:
        try:
            cells = pd.read_csv(
                body if isinstance(body, Path) else io.BytesIO(body),
                skiprows=skipped,
                compression=None,
                sep=r"\s+" if hints.sep == " " else hints.sep,
                names=range(width),
                skip_blank_lines=False,
                skipinitialspace=has_spaces,
                keep_default_na=False,
                **how,
            )
        except pd.errors.ParserError as error:
            if line := re.search(r"in line (\d+), saw", str(error)):
                raise _wrong_length(start - skipped + int(line[1]), "more", named) from None
            raise ValueError(_OPEN_QUOTE) from None
        return cells.set_axis(pd.RangeIndex(start + 1, start + 1 + len(cells)))

    decimal = options.decimal or hints.decimal or hints.usual_decimal
    decimal = None if decimal == hints.sep else decimal
    dated = [at for row in head[:1] for at, cell in enumerate(row) if ISO_DATE.fullmatch(cell)]
    # A column that changes type part of the way down is read again, as text.
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = parse(
            decimal=decimal or ".",
            na_values=[*MISSING_TEXT, *options.missing],
            parse_dates=dated or None,
        )
    trusted = ["str", "int64", "datetime64[us]"] + ["float64"] * bool(decimal)
    doubted = [place for place in cells if cells[place].dtype not in trusted]
    # pandas takes the words "now" and "today" for this moment, microseconds and all.
    doubted += [at for at in cells.select_dtypes("datetime") if cells[at].dt.microsecond.max() > 0]
    gaps = cells.index[cells[named - 1].isna()]
    blank = gaps[cells.loc[gaps].isna().all(axis="columns")] if len(gaps) else gaps
    if doubted or len(blank) or (len(gaps) and hints.sep == " "):
        written = parse(dtype=object).fillna("")
        cells[doubted] = written[doubted].mask(cells[doubted].isna())
        # A row of "NA" stays, for the fit to count. A blank row is no observation at all.
        blank = blank[(written.loc[blank] == "").all(axis="columns")]
        short = gaps[written.loc[gaps, named - 1] == ""].difference(blank)
        if hints.sep == " " and len(short):  # spaces do not show which cell is the missing one
            raise _wrong_length(short[0], "fewer", named)
    if width > named and len(long := cells.iloc[:, named:].dropna(how="all")):
        raise _wrong_length(long.index[0], "more", named)
    return cells.drop(blank) if len(blank) else cells


def _wrong_length(row: int, comparison: str, named: int) -> ValueError:
    return ValueError(
        f"Row {row} has {comparison} cells than the {named} at the top of the table: give every "
        "row one cell for each name, with NA in a gap and quotes around a cell that holds the "
        "separator, or set sep= or header= if the wrong one was chosen."
    )


def _refuse_split_decimals(titles: list[Row], data: list[Row]) -> None:
    """One word above "1,5" may be the title of two columns, or the name of one."""
    joined = [",".join(row) for row in data]
    if any(map(any, titles)) and all(map(marks_of, joined)) and any("," in x for x in joined):
        raise ValueError(
            f"{max(joined, key=len)!r} could be one number or two: "
            'set sep=";" for one or sep="," for two.'
        )


def _note_long_cells(cells: pd.DataFrame, notes: list[str]) -> None:
    """Two stray quotes, such as ditto marks, swallow the rows between them."""
    for _, column in cells.select_dtypes(exclude=["number", "datetime"]).items():
        if "\n" in column.str.cat():
            row = column.str.contains("\n", na=False).idxmax()
            notes.append(f'Row {row} has a cell of several lines: if not, remove its quote (").')
