"""What the lessons of Least Squares Lab import. docs/helpers.md is the reference."""

from helpers import explore
from helpers.datasets import load
from helpers.exercises import ask, check, tally
from helpers.figures import show
from helpers.fitting import Fit, fit, r_squared
from helpers.plots import diagnose
from helpers.style import use_style
from helpers.tables import read_table
from helpers.workbench import workbench

__all__ = [
    "Fit",
    "ask",
    "check",
    "diagnose",
    "explore",
    "fit",
    "load",
    "r_squared",
    "read_table",
    "show",
    "tally",
    "use_style",
    "workbench",
]
