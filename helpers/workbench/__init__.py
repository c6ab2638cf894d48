"""Lesson 14's widget: from a learner's own table to a fit that they can explain."""

from helpers.workbench.widget import workbench

__all__ = ["workbench"]
