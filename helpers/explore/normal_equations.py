"""Lesson 4: the normal equations of the points on the screen."""

from typing import Any

import numpy as np

from helpers.explore.engine import Explorer, Scene, number, segments
from helpers.explore.few_points import few_points
from helpers.fitting import fit


def normal_equations(
    x: Any = None, y: Any = None, x_label: str = "", y_label: str = ""
) -> Explorer:
    """Add and drag points, and watch AᵀA, Aᵀy and the solution. Takes up to 60 of your own."""
    panel, dots = few_points(x, y, x_label, y_label)

    def draw(points: Any) -> Scene:
        x, y = np.transpose(points)
        model = fit(x, y)
        design = np.column_stack([np.ones(len(x)), x])
        rows = zip(design.T @ design, design.T @ y, model.coefficients, strict=True)
        lines = [f"{'AᵀA':^19} {'a':^4}   {'Aᵀy':^10}"]
        for i, ((first, second), total, solution) in enumerate(rows):
            lines.append(
                f"[{number(first):>8} {number(second):>8}] [a{i}] {'= '[i]} [{number(total):>8}]"
                f"   {('so', '  ')[i]}  a{i} = {number(solution)}"
            )
        a0, a1 = model.coefficients
        marks = [
            segments(x, y, x, model.fitted, label="residuals"),
            panel.line(a1, a0, label="best line"),
        ]
        return Scene([marks], ["\n".join(lines)])

    return Explorer(
        draw,
        [panel],
        "A few points with their best line, above the two normal equations that give it.",
        points=dots,
    )
