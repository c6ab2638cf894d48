"""What the lessons of Least Squares Lab import. docs/helpers.md is the reference."""

from helpers import explore
from helpers.datasets import load
from helpers.figures import show
from helpers.fitting import Fit, fit, r_squared
from helpers.plots import diagnose
from helpers.style import use_style

__all__ = ["Fit", "diagnose", "explore", "fit", "load", "r_squared", "show", "use_style"]
