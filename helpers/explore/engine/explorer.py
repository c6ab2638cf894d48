"""An explorer: a pure function from control values to a Scene, made live."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import ipywidgets as widgets

from helpers.explore.engine.canvas import Canvas
from helpers.explore.engine.controls import Control, Counter, Handle, Menu, Slider, Switch
from helpers.explore.engine.dragging import Dragging
from helpers.explore.engine.marks import Mark, Scene, points
from helpers.explore.engine.panel import Panel
from helpers.explore.engine.still import still_figure
from helpers.figures import png
from helpers.fitting import NoUniqueFit
from helpers.live import LiveBox, Still

# The browser's messages can arrive on a thread of their own. With a lock each, two linked
# explorers could wait for one another for ever.
_ONE_AT_A_TIME = threading.RLock()


class Explorer(LiveBox):
    """Each keyword in `controls` becomes an argument of `draw` and a trait of the explorer.

    `description` is the picture's alt text, and `note` is small print to go under it.
    """

    controls: dict[str, Control] = {}  # None yet, while the box sets its own traits.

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
        self._drawing, self._error = False, ""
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
        try:
            marks, readout = self._draw(**self.values)
        except NoUniqueFit as reason:
            return self._with_grips(self._notices("No single best fit"), [str(reason)])
        drawn = [list(on_panel) for on_panel in marks if not isinstance(on_panel, Mark)]
        if len(drawn) != len(self.panels) or not all(isinstance(m, Mark) for m in chain(*drawn)):
            raise ValueError("A Scene needs one list of marks for each panel: Scene([[…]], […]).")
        if isinstance(readout, str):
            raise ValueError('A Scene\'s readout is a list of lines: Scene(…, ["like this"]).')
        return self._with_grips(drawn, [str(line) for line in readout])

    def still(self) -> Still:
        figure = still_figure(self.panels, self.scene(), self._note)
        return Still(self._description, png=png(figure))

    def close(self) -> None:
        for child in self.children:
            for widget in (*getattr(child, "children", ()), child):
                widget.close()
        super().close()

    def notify_change(self, change: dict[str, Any]) -> None:
        """Traitlets calls this to tell the observers, whoever made the change."""
        if change["name"] not in self.controls:
            super().notify_change(change)
            return
        with self._one_frame() as is_whole_frame:
            try:
                super().notify_change(change)
            except Exception:
                self._error = traceback.format_exc(limit=-1)
                if is_whole_frame:  # Otherwise the frame's other changes must still be made.
                    raise

    def _notices(self, words: str) -> list[list[Mark]]:
        return [[panel.notice(words)] for panel in self.panels]

    def _with_grips(self, marks: list[list[Mark]], readout: list[str]) -> Scene:
        if grips := self._dragging.grips(self.values):
            x, y = [grip.x for grip in grips], [grip.y for grip in grips]
            marks[grips[0].panel].append(points(x, y, grips[0].role, size=8))
        return Scene(marks, readout)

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
    def _one_frame(self, acknowledge: str | None = None) -> Iterator[bool]:
        """Draw once for all the changes in the block. Yields False inside another such block."""
        with _ONE_AT_A_TIME:
            if self._drawing:
                yield False
                return
            started, self._drawing, self._error = time.perf_counter(), True, ""
            try:
                yield True
            finally:
                self._drawing = False
                self._send_frame(started, acknowledge)

    def _send_frame(self, started: float, acknowledge: str | None) -> None:
        values, sliders = self.values, {}
        try:
            sliders = {n: (values[n], s.text(values[n])) for n, s in self._sliders.items()}
            marks, readout = self.scene()
        except Exception:
            self._error = traceback.format_exc(limit=-1)
            marks, readout = self._with_grips(self._notices("See the error below"), [])
        self.canvas.send_frame(
            marks,
            readout=readout,
            sliders=sliders,
            grips=self._dragging.in_unit_square(values),
            error=self._error,
            acknowledge=acknowledge,
            seconds=time.perf_counter() - started,
        )
