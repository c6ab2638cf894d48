"""Lesson 11: a slope that changes sign once the groups are taken into account."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.datasets import DATA_SETS, load
from helpers.explore.engine import Explorer, Scatter, Scene, Slider, Switch, number, points, text
from helpers.fitting import fit

GROUP_ROLES = ("data", "extra", "guess", "residual")


def hidden_groups(
    x: Any = None, y: Any = None, groups: Any = None, x_label: str = "", y_label: str = ""
) -> Explorer:
    """Slide the groups onto one centre and watch the slope. Without data, it uses the penguins."""
    if x is None and y is None:
        penguins, pair = load("penguins"), DATA_SETS["penguins"]
        return hidden_groups(penguins[pair.x], penguins[pair.y], penguins["species"], *pair[2:])
    if groups is None:
        raise ValueError("Pass the group of each point as well: hidden_groups(x, y, groups).")
    checked = Scatter(x, y, x_label, y_label)  # Before pandas lines the columns up.
    if len(groups) != len(x):
        raise ValueError("groups must be as long as x and y, with one group for each point.")
    table = pd.DataFrame({"x": x, "y": y, "group": groups})
    table["y"] = table["y"].where(table["group"].notna())
    data = Scatter(table["x"], table["y"], checked.x_label, checked.y_label, moving=True)
    codes, names = pd.factorize(table.dropna()["group"], sort=True)
    if len(names) > len(GROUP_ROLES):
        raise ValueError(f"This explorer can colour {len(GROUP_ROLES)} groups, not {len(names)}.")
    panel, xy = data.panel(), np.array([data.x, data.y])
    centres = np.array([np.bincount(codes, values) / np.bincount(codes) for values in xy])
    offsets = centres - xy.mean(axis=1, keepdims=True)
    shifts = offsets[:, codes]
    members = [data.shown[codes[data.shown] == code] for code in range(len(names))]

    def draw(removed: int, colour: bool) -> Scene:
        moved = xy - removed / 100 * shifts
        a0, a1 = fit(moved[0], moved[1]).coefficients
        marks = [data.dots(*moved)]
        if colour:
            style: dict[str, Any] = {"size": data.radius, "opacity": data.opacity}
            marks = [
                points(moved[0, rows], moved[1, rows], role, label=str(name), **style)
                for rows, role, name in zip(members, GROUP_ROLES, names, strict=False)
            ]
            if removed < 50:  # Any closer, and the names would overlap.
                places = (centres - removed / 100 * offsets).T
                marks += [text(u, v, str(name)) for (u, v), name in zip(places, names, strict=True)]
        readout = f"One line through all the points has slope {number(a1, 3)}"
        return Scene([[*marks, panel.line(a1, a0)]], [readout])

    return Explorer(
        draw,
        [panel],
        f"{data.y_label} against {data.x_label}: several clusters, with one line through them all.",
        data.note,
        removed=Slider("Differences between groups removed (%)", 0, 100, 0, 1),
        colour=Switch("Colour the groups", True),
    )
