"""A Scene as a Matplotlib figure, for wherever there is no kernel to make it live."""

from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from helpers.explore.engine.marks import Mark, Scene
from helpers.explore.engine.panel import Panel
from helpers.figures import literal
from helpers.style import COLORS, MATPLOTLIB_STYLE

_POINTS_PER_PIXEL = 0.72


def still_figure(panels: list[Panel], scene: Scene, note: str) -> Figure:
    caption = "\n".join([*scene.readout, note]).strip()
    lines = caption.count("\n") + 1
    with matplotlib.style.context(MATPLOTLIB_STYLE):
        figure = Figure(figsize=(8.8, 3.9 + 0.2 * lines))
        picture, words = figure.subfigures(2, height_ratios=[3.8, 0.1 + 0.2 * lines])
        widths = [1 / panel.aspect for panel in panels]
        row = picture.subplots(1, len(panels), squeeze=False, width_ratios=widths)[0]
        for axes, panel, marks in zip(row, panels, scene.panels, strict=True):
            for order, mark in enumerate(marks):
                _draw(axes, mark, zorder=2 + order / 100)
            _set_up(axes, panel)
        entries = {
            label: handle
            for axes in row
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        if entries:
            place: Any = {"loc": "outside lower center", "ncols": 5, "columnspacing": 1.2}
            picture.legend(entries.values(), entries.keys(), frameon=False, **place)
        in_columns = any("\n" in line for line in scene.readout)
        font: Any = {"family": "monospace"} if in_columns else {}
        words.text(0.5, 1, literal(caption), ha="center", va="top", ma="left", size=11, **font)
    return figure


def _set_up(axes: Axes, panel: Panel) -> None:
    for axis, ticks in zip((axes.xaxis, axes.yaxis), panel.ticks(), strict=True):
        axis.set_ticks(list(ticks), [literal(label) for label in ticks.values()])
    axes.set(xlim=panel.x_range, ylim=panel.y_range, box_aspect=panel.aspect)
    axes.set(xlabel=literal(panel.x_label), ylabel=literal(panel.y_label))
    axes.set_title(literal(panel.title))


def _draw(axes: Axes, mark: Mark, zorder: float) -> None:
    color, size = to_rgba(COLORS[mark.role], mark.opacity), mark.size * _POINTS_PER_PIXEL
    common: dict[str, Any] = {"label": literal(mark.label), "zorder": zorder}
    stroke = common | {"color": color, "lw": size, "ls": "--" if mark.dashed else "-"}
    x, y = mark.coordinates[:2]
    match mark.kind:
        case "points":
            axes.scatter(x, y, s=(2 * size) ** 2, color=color, linewidths=0, **common)
        case "curve":
            axes.plot(x, y, **stroke)
        case "segments":
            axes.add_collection(
                LineCollection(list(mark.coordinates.T.reshape(-1, 2, 2)), **stroke)
            )
        case "area":
            axes.fill(x, y, color=color, linewidth=0, **common)
        case "rectangles":
            corners = np.transpose(mark.coordinates[[0, 1, 2, 1, 2, 3, 0, 3]]).reshape(-1, 4, 2)
            edge = to_rgba(color, min(1, 3 * mark.opacity))
            axes.add_collection(PolyCollection(list(corners), fc=color, ec=edge, lw=0.7, **common))
        case "text":
            place: dict[str, Any] = {"ha": mark.align, "va": "center", "clip_on": True}
            axes.text(x[0], y[0], literal(mark.words), color=color, size=11, weight="bold", **place)
