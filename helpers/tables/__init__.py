"""Read a table as people and spreadsheets save it. docs/reading-tables.md is the manual."""

from helpers.tables.options import Options
from helpers.tables.reader import read_table, read_with_notes

__all__ = ["Options", "read_table", "read_with_notes"]
