"""Any explorer on any bundled data set."""

from collections.abc import Callable
from html import escape
from inspect import Parameter, signature

import ipywidgets as widgets

from helpers.datasets import DATA_SETS, load
from helpers.explore.engine import Explorer
from helpers.live import LiveBox, Still


def needs_data(make: Callable[..., Explorer]) -> bool:
    return any(p.default is Parameter.empty for p in signature(make).parameters.values())


class Playground(LiveBox):
    children: tuple[widgets.Widget, ...]

    def __init__(
        self, by_lesson: dict[int, list[Callable[..., Explorer]]], start: Callable[..., Explorer]
    ) -> None:
        options = [
            (f"Lesson {lesson}: {make.__name__.replace('_', ' ')}", make)
            for lesson, explorers in by_lesson.items()
            for make in explorers
        ]
        self.explorer_menu = widgets.Dropdown(description="Explorer", options=options, value=start)
        self.data_menu = widgets.Dropdown(description="Data", options=list(DATA_SETS), value="cars")
        menus = widgets.HBox([self.explorer_menu, self.data_menu]).add_class("lsl-options")
        super().__init__([menus, self._chosen()])
        for menu in menus.children:
            menu.observe(self._swap, "value")

    def _chosen(self) -> widgets.Widget:
        make, name = self.explorer_menu.value, self.data_menu.value
        self.data_menu.disabled = not needs_data(make)
        if self.data_menu.disabled:
            return make()
        table, pair = load(name), DATA_SETS[name]
        try:
            return make(table[pair.x], table[pair.y], pair.x_label, pair.y_label)
        except ValueError as reason:
            return widgets.HTML(f'<div class="lsl-error">{escape(str(reason))}</div>')

    def _swap(self, _: object) -> None:
        menus, old = self.children
        self.children = menus, self._chosen()
        old.close()

    def still(self) -> Still:
        shown = self.children[1]
        return shown.still() if isinstance(shown, Explorer) else Still("The explorer playground.")
