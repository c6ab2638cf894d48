"""Lesson 2: covariance as signed rectangles around the means."""

from typing import Any

import numpy as np

from helpers.explore.engine import Explorer, Scene, Switch, number, rectangles
from helpers.explore.few_points import few_points
from helpers.fitting import fit


def covariance(x: Any = None, y: Any = None, x_label: str = "", y_label: str = "") -> Explorer:
    """Drag points and watch their rectangles. Takes up to 60 points of your own."""
    panel, dots = few_points(x, y, x_label, y_label)

    def draw(points: Any, line: bool) -> Scene:
        x, y = np.transpose(points)
        intercept, slope = fit(x, y).coefficients
        centre = x.mean(), y.mean()
        areas = (x - centre[0]) * (y - centre[1])
        plus, minus = areas > 0, areas < 0
        marks = [
            rectangles(*centre, x[plus], y[plus], "extra", label="counts as +"),
            rectangles(*centre, x[minus], y[minus], "guess", label="counts as −"),
            panel.level(centre[1], dashed=True, label="the means"),
            panel.upright(centre[0], dashed=True),
        ]
        cov = areas.sum() / (len(x) - 1)
        readout = [
            f"covariance = (plus areas − minus areas) / (n − 1) = ({number(areas[plus].sum())} − "
            f"{number(-areas[minus].sum())}) / {len(x) - 1} = {number(cov)}"
        ]
        if line:
            marks.append(panel.line(slope, intercept, label="best line"))
            variance = number(x.var(ddof=1))
            readout.append(f"slope = cov / var = {number(cov)} / {variance} = {number(slope)}")
        return Scene([marks], readout)

    return Explorer(
        draw,
        [panel],
        "A few points, each at the far corner of a rectangle that starts where the means cross.",
        points=dots,
        line=Switch("Show the best line"),
    )
