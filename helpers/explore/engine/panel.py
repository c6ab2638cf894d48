"""A pair of axes that holds still."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.explore.engine.marks import Mark, curve, rectangles, segments, text
from helpers.fitting.columns import Floats
from helpers.fitting.summary import number

Range = tuple[float, float]


def padded(values: Any, margin: float = 0.06) -> Range:
    """The range of `values`, with a margin at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    pad = margin * ((high - low) or abs(high) or 1.0)
    return low - pad, high + pad


def to_step(value: float, step: float) -> str:
    """`value`, written with just the digits that tell multiples of `step` apart."""
    decimals = -int(np.floor(np.log10(step) + 1e-9))
    if -7 < decimals < 7:
        return f"{value:z.{max(decimals, 0)}f}".replace("-", "−")
    return number(round(value, decimals), 12)


@dataclass(frozen=True)
class Panel:
    """`aspect` is height over width. Ticks, where given, map positions to their labels."""

    x_label: str
    y_label: str
    x_range: Range
    y_range: Range
    title: str = ""
    aspect: float = 0.5
    x_ticks: dict[float, str] | None = None
    y_ticks: dict[float, str] | None = None

    def __post_init__(self) -> None:
        if not all(-np.inf < low < high < np.inf for low, high in (self.x_range, self.y_range)):
            raise ValueError("A Panel's ranges must each run from a number to a larger one.")

    def ticks(self) -> tuple[dict[float, str], dict[float, str]]:
        return (
            _round_ticks(self.x_range) if self.x_ticks is None else self.x_ticks,
            _round_ticks(self.y_range) if self.y_ticks is None else self.y_ticks,
        )

    def to_unit(self, coordinates: Floats) -> Floats:
        """Rows of x, y, x, y… as fractions of the axes, which float32 can hold for any data."""
        low, high = np.transpose([self.x_range, self.y_range] * (len(coordinates) // 2))
        return (coordinates - low[:, None]) / (high - low)[:, None]

    def from_unit(self, u: float, v: float) -> tuple[float, float]:
        """The point at these fractions of the axes, kept inside them."""
        return float(np.interp(u, (0, 1), self.x_range)), float(np.interp(v, (0, 1), self.y_range))

    def grid(self, count: int = 150) -> Floats:
        """Evenly spaced x values across the panel, for drawing a curve."""
        return np.linspace(*self.x_range, count)

    def line(self, slope: float, intercept: float, role: str = "fit", **style: Any) -> Mark:
        """The line y = slope·x + intercept, across the panel."""
        x = self.grid(2)
        return curve(x, slope * x + intercept, role, **style)

    def level(self, y: float, role: str = "mean", **style: Any) -> Mark:
        """A thin horizontal line."""
        return self.line(0, y, role, **{"size": 1.5} | style)

    def upright(self, x: float, role: str = "mean", **style: Any) -> Mark:
        """A thin vertical line."""
        return segments(x, self.y_range[0], x, self.y_range[1], role, **{"size": 1.5} | style)

    def squares(self, x: Floats, y: Floats, predicted: Any, role: str, **style: Any) -> Mark:
        """A square on each residual, square on the screen whatever the units of the axes."""
        (left, right), (bottom, top) = self.x_range, self.y_range
        side = np.abs(y - predicted) / (top - bottom) * self.aspect * (right - left)
        inwards = np.where(x < (left + right) / 2, 1, -1)
        return rectangles(x, y, x + inwards * side, predicted, role, **style)

    def notice(self, words: str) -> Mark:
        """Words near the top of the panel."""
        return text(*self.from_unit(0.5, 0.92), words, "fit")


def _round_ticks(limits: Range) -> dict[float, str]:
    ticks = np.asarray(MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(*limits))
    step = float(f"{ticks[1] - ticks[0]:.0e}")
    return {tick: to_step(tick, step) for tick in ticks.tolist() if limits[0] <= tick <= limits[1]}
