"""What a learner can move. Each control but a Handle becomes a trait of the explorer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import traitlets

from helpers.explore.engine.panel import to_step

MOST_DOTS = 60


class _Number(traitlets.CFloat[float, Any]):
    def validate(self, owner: Any, value: Any) -> Any:
        if value != value:  # NaN slips through every comparison with the bounds.
            self.error(owner, value)
        return super().validate(owner, value)


@dataclass(frozen=True)
class Slider:
    """A number. It is a whole number if `step` is an int. `show` words the current value."""

    label: str
    low: float
    high: float
    value: float
    step: float
    show: Callable[[float], str] | None = None

    def __post_init__(self) -> None:
        if not (self.low <= self.value <= self.high and self.step > 0):
            raise ValueError(f"The slider {self.label!r} needs low ≤ value ≤ high, and step > 0.")

    @classmethod
    def covering(cls, label: str, low: float, high: float, value: float) -> "Slider":
        """A slider with a few hundred round steps, for a range that comes from data."""
        step = 10.0 ** math.floor(math.log10((high - low) / 150))
        value = min(max(value, low), high)
        steps = math.floor(low / step), math.ceil(high / step), round(value / step)
        low, high, value = (float(f"{count * step:.15g}") for count in steps)
        return cls(label, low, high, value, step)

    def trait(self) -> traitlets.TraitType[Any, Any]:
        kind: Any = traitlets.CInt if isinstance(self.step, int) else _Number
        return kind(self.value, min=self.low, max=self.high)

    def clip(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def text(self, value: float) -> str:
        return self.show(value) if self.show else to_step(value, self.step)


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    value: bool = False

    def trait(self) -> traitlets.TraitType[Any, Any]:
        return traitlets.Bool(self.value)

    def widget(self, owner: traitlets.HasTraits, name: str) -> widgets.Widget:
        box = widgets.Checkbox(description=self.label, indent=False)
        box.layout = widgets.Layout(width="auto", margin="2px 16px 2px 2px")
        traitlets.link((owner, name), (box, "value"))
        return box


@dataclass(frozen=True)
class Menu:
    """One of several options, the first to begin with."""

    label: str
    options: Sequence[str]

    @property
    def value(self) -> str:
        return self.options[0]

    def trait(self) -> traitlets.TraitType[Any, Any]:
        return traitlets.Enum(self.options, self.value)

    def widget(self, owner: traitlets.HasTraits, name: str) -> widgets.Widget:
        menu = widgets.Dropdown(options=self.options, description=self.label)
        menu.style.description_width, menu.layout.width = "initial", "auto"
        traitlets.link((owner, name), (menu, "value"))
        return menu


@dataclass(frozen=True)
class Counter:
    """A button. Its value is the number of presses, which makes a good random seed."""

    label: str
    value: int = 0

    def trait(self) -> traitlets.TraitType[Any, Any]:
        return traitlets.Int(self.value, min=0)

    def widget(self, owner: traitlets.HasTraits, name: str) -> widgets.Widget:
        button = widgets.Button(description=self.label, layout={"width": "auto"})
        button.on_click(lambda _: setattr(owner, name, getattr(owner, name) + 1))
        return button


class _Pairs(traitlets.TraitType[Any, Any]):
    def validate(self, _: object, value: Any) -> tuple[tuple[float, float], ...]:
        pairs = tuple((float(x), float(y)) for x, y in value)
        if not 1 <= len(pairs) <= MOST_DOTS or not all(math.isfinite(x + y) for x, y in pairs):
            raise ValueError(f"Give between 1 and {MOST_DOTS} points, each two finite numbers.")
        return pairs


@dataclass(frozen=True)
class Dots:
    """Points to drag, as (x, y) pairs. If `editable`, they can be added and removed too."""

    value: Any
    editable: bool = True
    panel: int = 0
    role: str = "data"

    def trait(self) -> traitlets.TraitType[Any, Any]:
        return _Pairs(_Pairs().validate(None, self.value))


@dataclass(frozen=True)
class Handle:
    """A point to drag, whose x and y are the values of two sliders."""

    x: str
    y: str
    panel: int
    role: str = "guess"


Control = Slider | Switch | Menu | Counter | Dots
