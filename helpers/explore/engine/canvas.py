"""The one widget that draws marks in the browser, and the messages that it is sent."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from helpers.explore.engine.marks import Mark
from helpers.explore.engine.panel import Panel
from helpers.fitting.columns import Floats
from helpers.paths import STYLES

_HERE = Path(__file__).parent
_FARTHEST = 1000  # panel widths or heights
_STYLE_FIELDS = ("kind", "role", "size", "opacity", "dashed", "label", "words", "align")


class Canvas(anywidget.AnyWidget):
    # anywidget takes a single module, so the two scripts are joined.
    _esm = "".join((_HERE / name).read_text("utf-8") for name in ("painter.js", "input.js"))
    _css = (STYLES / "custom.css").read_text("utf-8")
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, panels: list[Panel], **setup: Any) -> None:
        super().__init__(setup={"panels": [_axes(panel) for panel in panels], **setup})
        self._panels = panels
        self._sent: dict[tuple[int, int], tuple[Mark, list[bytes]]] = {}

    def forget(self) -> None:
        """Make the next frame a whole one, for a view that has just opened."""
        self._sent = {}

    def send_frame(self, marks: list[list[Mark]], **details: Any) -> None:
        """Send what differs from the last frame. None stands for a layer or row that does not."""
        layers: list[list[dict[str, Any] | None]] = [[] for _ in self._panels]
        buffers: list[bytes] = []
        sent = {}
        for i, panel in enumerate(self._panels):
            for j, mark in enumerate(marks[i]):
                old, old_rows = self._sent.get((i, j), (None, []))
                rows = old_rows if mark is old else _packed(panel.to_unit(mark.coordinates))
                sent[i, j] = mark, rows
                if old and rows == old_rows and _style(mark) == _style(old):
                    layers[i].append(None)
                    continue
                # Of a residual's x0, y0, x1 and y1, usually only the last has moved.
                places: list[int | None] = [None] * len(rows)
                for k, row in enumerate(rows):
                    if [row] != old_rows[k : k + 1]:
                        places[k] = len(buffers)
                        buffers.append(row)
                layers[i].append(_style(mark) | {"rows": places})
        self.send({"layers": layers, **details}, buffers)
        self._sent = sent


def _packed(unit: Floats) -> list[bytes]:
    """Each row as float32. Far-off points, to which dashes would take for ever, come nearer."""
    count = len(unit)
    if (np.abs(unit) > _FARTHEST).any():
        pairs = np.clip(unit, -1e300, 1e300).reshape(count // 2, 2, -1) - 0.5
        # x and y shrink together, so that a stroke still leaves the panel in the right direction.
        unit = 0.5 + pairs / np.maximum(1, np.abs(pairs).max(axis=1, keepdims=True) / _FARTHEST)
    return [row.tobytes() for row in unit.astype("<f4").reshape(count, -1)]


def _style(mark: Mark) -> dict[str, Any]:
    return {field: getattr(mark, field) for field in _STYLE_FIELDS}


def _axes(panel: Panel) -> dict[str, Any]:
    x_ticks, y_ticks = (
        [((position - low) / (high - low), label) for position, label in ticks.items()]
        for ticks, (low, high) in zip(panel.ticks(), (panel.x_range, panel.y_range), strict=True)
    )
    labels = {"xLabel": panel.x_label, "yLabel": panel.y_label, "title": panel.title}
    return labels | {"aspect": panel.aspect, "xTicks": x_ticks, "yTicks": y_ticks}
