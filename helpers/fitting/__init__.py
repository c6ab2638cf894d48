"""Least-squares fitting: arrays in, a Fit out.

Start with basis.py, which holds the method. model.py turns its answer into statistics.
"""

from helpers.fitting.checks import NoUniqueFit
from helpers.fitting.model import Fit, fit, r_squared

__all__ = ["Fit", "NoUniqueFit", "fit", "r_squared"]
