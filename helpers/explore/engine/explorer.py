"""An explorer: a pure function from control values to a Scene, made live."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.explore.engine.canvas import Canvas
from helpers.explore.engine.controls import Control, Counter, Handle, Menu, Slider, Switch
from helpers.explore.engine.dragging import Dragging
from helpers.explore.engine.marks import Scene, points
from helpers.explore.engine.panel import Panel
from helpers.explore.engine.still import still_figure
from helpers.figures import png
from helpers.fitting import NoUniqueFit
from helpers.live import LiveBox, Still


class Explorer(LiveBox):
    """Each keyword in `controls` becomes an argument of `draw` and a trait of the explorer.

    `description` is the picture's alt text, and `note` is small print to go under it.
    """

    def __init__(
        self,
        draw: Callable[..., Scene],
        panels: list[Panel],
        description: str,
        note: str = "",
        handle: Handle | None = None,
        **controls: Control,
    ) -> None:
        super().__init__()
        self.panels, self.controls = panels, controls
        self._draw, self._description, self._note = draw, description, note
        self._sliders = {name: c for name, c in controls.items() if isinstance(c, Slider)}
        self._dragging = Dragging(controls, handle, panels)
        self._batching = False
        self._sending = threading.Lock()  # Messages from the browser arrive on their own thread.
        if taken := [name for name in controls if hasattr(self, name)]:
            raise ValueError(
                f"{taken[0]!r} already means something to a widget. Rename the control."
            )
        self.add_traits(**{name: control.trait() for name, control in controls.items()})
        self.scene()  # A mistake in `draw` should stop the cell that made the explorer.

        self.canvas = Canvas(
            panels,
            description=description,
            note=note,
            dragPanel=self._dragging.panel,
            editable=self._dragging.editable,
            sliders=[
                {"name": name, "label": s.label, "min": s.low, "max": s.high, "step": s.step}
                for name, s in self._sliders.items()
            ],
        )
        reset = widgets.Button(description="Reset", layout={"width": "auto"})
        reset.on_click(lambda _: self.reset())
        stock = [
            control.widget(self, name)
            for name, control in controls.items()
            if isinstance(control, Switch | Menu | Counter)
        ]
        self.children = self.canvas, widgets.HBox([*stock, reset]).add_class("lsl-options")
        self.observe(self._on_change, list(controls))
        self.canvas.on_msg(self._on_message)

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls}

    def reset(self) -> None:
        """Put every control back where it started."""
        with self._one_frame():
            for name, control in self.controls.items():
                setattr(self, name, control.value)

    def scene(self) -> Scene:
        """What is on show now."""
        values = self.values
        try:
            marks, readout = self._draw(**values)
        except NoUniqueFit as reason:
            marks = [[panel.notice("No single best fit")] for panel in self.panels]
            readout = [str(reason)]
        marks = [list(on_panel) for on_panel in marks]
        if grips := self._dragging.grips(values):
            x, y = [grip.x for grip in grips], [grip.y for grip in grips]
            marks[grips[0].panel].append(points(x, y, grips[0].role, size=8))
        return Scene(marks, readout)

    def still(self) -> Still:
        figure = still_figure(self.panels, self.scene(), self._note)
        return Still(self._description, png=png(figure))

    def close(self) -> None:
        for child in self.children:
            for widget in (*getattr(child, "children", ()), child):
                widget.close()
        super().close()

    def _on_change(self, _: object) -> None:
        if not self._batching:
            self._send_frame(time.perf_counter())

    def _on_message(self, _: object, message: dict[str, Any], buffers: object) -> None:
        with self._one_frame(acknowledge=message["view"]):
            for event in message["events"]:
                if event["type"] == "hello":
                    self.canvas.forget()
                elif event["type"] == "slide":
                    setattr(self, event["id"], self._sliders[event["id"]].clip(event["value"]))
                else:
                    for name, value in self._dragging.changes(event, self.values).items():
                        setattr(self, name, value)

    @contextmanager
    def _one_frame(self, acknowledge: str | None = None) -> Iterator[None]:
        """Draw once for all the changes in the block, and show anything that an observer raises."""
        started, error, self._batching = time.perf_counter(), "", True
        try:
            yield
        except Exception:
            error = traceback.format_exc(limit=-1)
        finally:
            self._batching = False
            self._send_frame(started, acknowledge, error)

    def _send_frame(self, started: float, acknowledge: str | None = None, error: str = "") -> None:
        with self._sending:
            values = self.values
            try:
                marks, readout = self.scene()
                sliders = {n: (values[n], s.text(values[n])) for n, s in self._sliders.items()}
            except Exception:
                marks, readout, sliders = [[] for _ in self.panels], [], {}
                error = traceback.format_exc(limit=-1)
            grips = [
                (grip.id, *self.panels[grip.panel].to_unit(np.array([[grip.x], [grip.y]])).flat)
                for grip in self._dragging.grips(values)
            ]
            self.canvas.send_frame(
                marks,
                readout=readout,
                sliders=sliders,
                grips=grips,
                error=error,
                acknowledge=acknowledge,
                seconds=time.perf_counter() - started,
            )
