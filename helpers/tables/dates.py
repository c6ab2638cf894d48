"""The ways to write a date."""

import re

import pandas as pd

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_ZONE = r" ?(?:Z|UTC|[+-]\d\d:?\d\d)"
_TIME = rf"(?:(?:T|,? +)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m)?(?:{_ZONE})?)?"
_YEAR_LAST = re.compile(r"^(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)\b")
_SHAPES = (
    r"\d{4}[/.-](?:0?[1-9]|1[0-2])[/.-]\d\d?",
    r"\d{4}-(?:0[1-9]|1[0-2])",
    r"\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)",
    rf"(?:{_DAY}[ -]{_MONTH}|{_MONTH}[ -]{_DAY}),?[ -](?:\d{{4}}|\d\d)",
    rf"{_MONTH}[ -]\d{{4}}",
)
DATE = re.compile(rf"(?:{'|'.join(_SHAPES)}){_TIME}", re.IGNORECASE)
# The spellings that pandas is trusted to read by itself, which is far quicker.
ISO_DATE = re.compile(r"\d{4}-(0[1-9]|1[0-2])-\d\d([ T]\d\d:\d\d(:\d\d)?)?")


def to_dates(name: str, cells: pd.Series, dayfirst: bool | None, notes: list[str]) -> pd.Series:
    """Convert filled cells to dates, with NaT for those that are not."""
    codes, spellings = pd.factorize(cells)
    dated = [each if DATE.fullmatch(each) else "" for each in map(str, spellings)]
    if re.search(rf"(?m):\d\d.*{_ZONE}$", "\n".join(dated)):
        notes.append(f"The times in {name!r} are converted to UTC.")
    written = pd.Series(_year_first(name, dated, dayfirst, notes))
    dates = pd.to_datetime(written, format="mixed", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us").iloc[codes].set_axis(cells.index)


def _year_first(name: str, cells: list[str], dayfirst: bool | None, notes: list[str]) -> list[str]:
    """Rewrite 31/01/2025 as 2025-01-31, with one order of day and month for the whole column."""
    found = [match for match in map(_YEAR_LAST.match, cells) if match]
    if dayfirst is None:
        for_day = sum(int(match[1]) > 12 for match in found)
        for_month = sum(int(match[3]) > 12 for match in found)
        # No country writes the month first with dots.
        doubtful = [match for match in found if match[2] != "." and int(match[1]) != int(match[3])]
        if doubtful and not for_day and not for_month:
            raise ValueError(
                f"In column {name!r}, {doubtful[0][0]!r} could start with the day or the month: "
                "set dayfirst=True for the day or dayfirst=False for the month."
            )
        dayfirst = for_day >= for_month

    def reorder(match: re.Match[str]) -> str:
        day, month = (match[1], match[3]) if dayfirst else (match[3], match[1])
        year = match[4] if len(match[4]) == 4 else ("20" if match[4] < "69" else "19") + match[4]
        return f"{year}-{month:0>2}-{day:0>2}" if int(month) <= 12 else "not a date"

    if short := next((match for match in found if len(match[4]) == 2), None):
        notes.append(f"In {name!r}, {short[0]!r} is read as {reorder(short)} (year-month-day).")
    return [_YEAR_LAST.sub(reorder, cell) for cell in cells]
