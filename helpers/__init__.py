"""What the lessons of Least Squares Lab import. docs/helpers.md is the reference."""

from helpers.datasets import load

__all__ = ["load"]
