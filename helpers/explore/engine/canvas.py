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
        self._sent: dict[tuple[int, int], Mark] = {}

    def forget(self) -> None:
        """Make the next frame a whole one, for a view that has just opened."""
        self._sent = {}

    def send_frame(self, marks: list[list[Mark]], **details: Any) -> None:
        """Send the layers that differ from the last frame's; None stands for one that does not."""
        layers: list[list[dict[str, Any] | None]] = [[] for _ in self._panels]
        buffers: list[bytes] = []
        current = {(i, j): mark for i, row in enumerate(marks) for j, mark in enumerate(row)}
        for place, mark in current.items():
            if _same(mark, self._sent.get(place)):
                layers[place[0]].append(None)
                continue
            layers[place[0]].append(_style(mark) | {"buffer": len(buffers)})
            buffers.append(_packed(self._panels[place[0]].to_unit(mark.coordinates)))
        self.send({"layers": layers, **details}, buffers)
        self._sent = current


def _packed(unit: Floats) -> bytes:
    """As float32. Points far outside the panel, where dashes would take for ever, come nearer."""
    if (np.abs(unit) > _FARTHEST).any():
        pairs = np.clip(unit, -1e300, 1e300).reshape(len(unit) // 2, 2, -1) - 0.5
        # x and y shrink together, so that a stroke still leaves the panel in the right direction.
        unit = 0.5 + pairs / np.maximum(1, np.abs(pairs).max(axis=1, keepdims=True) / _FARTHEST)
    return unit.astype("<f4").tobytes()


def _style(mark: Mark) -> dict[str, Any]:
    return {field: getattr(mark, field) for field in _STYLE_FIELDS}


def _same(mark: Mark, old: Mark | None) -> bool:
    if old is None or mark is old:
        return mark is old
    return _style(mark) == _style(old) and np.array_equal(mark.coordinates, old.coordinates)


def _axes(panel: Panel) -> dict[str, Any]:
    x_ticks, y_ticks = (
        [((position - low) / (high - low), label) for position, label in ticks.items()]
        for ticks, (low, high) in zip(panel.ticks(), (panel.x_range, panel.y_range), strict=True)
    )
    labels = {"xLabel": panel.x_label, "yLabel": panel.y_label, "title": panel.title}
    return labels | {"aspect": panel.aspect, "xTicks": x_ticks, "yTicks": y_ticks}
