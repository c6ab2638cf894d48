"""The controls, and what happens when they change: choose a source, read it, fit it, save it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from helpers.datasets import DATA_SETS, load
from helpers.figures import png
from helpers.fitting import fit
from helpers.live import LiveBox, Still
from helpers.plots import diagnostics_figure
from helpers.tables import Options, read_with_notes
from helpers.tables.sources import MAX_BYTES
from helpers.workbench import report
from helpers.workbench.saving import results_csv, save_new


def workbench(folder: str | Path = "my_data") -> "Workbench":
    """Fit your own table. Copies of uploads and pastes, and what you save, go into `folder`."""
    return Workbench(Path(folder))


def _settings() -> dict[str, widgets.ValueWidget]:
    """One control for each option of `read_table`, labelled as its messages name it."""

    def menu(choices: dict[str, Any]) -> widgets.Dropdown:
        return widgets.Dropdown(options=[("work it out", ""), *choices.items()])

    def text(hint: str) -> widgets.Text:
        return widgets.Text(placeholder=hint, continuous_update=False)

    separators = {'"," commas': ",", '";" semicolons': ";", "tabs": "\t", "spaces": " ", "|": "|"}
    controls = {
        "decimal": menu({'"." as in 1,234.5': ".", '"," as in 1.234,5': ","}),
        "dayfirst": menu({"True: 03/04 is 3 April": True, "False: 03/04 is 4 March": False}),
        "sep": menu(separators),
        "header": menu({"False: no names": False} | {f"row {n}": n for n in range(1, 101)}),
        "missing": text("such as: n.d.; -999"),
        "columns": text("all, or such as: time; mass"),
        "sheet": text("the first with a table"),
    }
    for name, control in controls.items():
        control.description = f"{name}="
    return controls


class Workbench(LiveBox):
    """After a fit, `table`, `model` and `code` hold what is on show."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._working = folder, False
        wrap = {"flex_flow": "row wrap"}
        self.upload = widgets.FileUpload(description="Upload")
        self.pasted = widgets.Textarea(
            placeholder="Copy the cells with their names, and paste them here.",
            rows=4,
            layout={"width": "32em"},
        )
        self.use_pasted = widgets.Button(description="Use these cells")
        self.address = widgets.Text(
            placeholder="A file name or URL, then Enter",
            continuous_update=False,
            layout={"width": "32em"},
        )
        self.data_set = widgets.Dropdown(options=list(DATA_SETS), value="cars", description="Data")
        limit = widgets.Label(f"CSV, text or Excel, up to {MAX_BYTES / 1e6:g} MB.")
        ways = {
            "Upload a file": [self.upload, limit],
            "Paste cells": [self.pasted, self.use_pasted],
            "File or URL": [self.address],
            "Course data": [self.data_set],
        }
        tabs = widgets.Tab(
            [widgets.HBox(way, layout=wrap) for way in ways.values()], titles=[*ways]
        )
        self.settings = _settings()
        self.reading_options = widgets.Accordion(
            [widgets.HBox([*self.settings.values()], layout=wrap)], titles=["Reading options"]
        )
        self.x, self.y = widgets.Dropdown(description="x"), widgets.Dropdown(description="y")
        self.degree = widgets.Dropdown(options=range(1, 7), description="Degree")
        self.save_figure = widgets.Button(description="Save the figure")
        self.save_table = widgets.Button(description="Save the table")
        self.error, self.preview, self.reading, self.listing, self.saved = (
            widgets.HTML() for _ in range(5)
        )
        self.picture = widgets.Image(layout={"width": "840px", "max_width": "100%"})
        buttons = widgets.HBox([self.save_figure, self.save_table])
        self.result = widgets.VBox([self.picture, self.reading, self.listing, buttons, self.saved])
        self.menus = widgets.HBox([self.x, self.y, self.degree], layout=wrap)
        super().__init__(
            [tabs, self.reading_options, self.preview, self.menus, self.error, self.result],
            layout={"max_width": "960px"},
        )

        self.add_class("lsl-workbench")
        self.result.add_class("lsl-result")
        for detail in (self.preview, self.listing):
            detail.add_class("lsl-off-slides")

        self.upload.observe(self._guarded(self._take_upload), "value")
        self.use_pasted.on_click(self._guarded(self._take_pasted))
        self.address.observe(self._guarded(self._take_address), "value")
        self.data_set.observe(self._guarded(self._take_data_set), "value")
        for setting in self.settings.values():
            setting.observe(self._guarded(self._read), "value")
        for choice in (self.x, self.y, self.degree):
            choice.observe(self._guarded(self._fit), "value")
        self.save_figure.on_click(self._guarded(self._save_figure))
        self.save_table.on_click(self._guarded(self._save_table))
        self._guarded(self._take_data_set)(None)

    def still(self) -> Still:
        parts = (self.preview, self.error, self.reading, self.listing)
        description = "A workbench for your own data. Run this cell to use it."
        return Still(description, html=report.box([description]) + "".join(x.value for x in parts))

    def _guarded(self, step: Callable[[], None]) -> Callable[[object], None]:
        """Show a step's errors here, since a callback has no cell to print them in."""

        def callback(_: object) -> None:
            if self._working:  # a step is setting other controls
                return
            self._working, self.error.value, self.saved.value = True, "", ""
            try:
                step()
            except Exception as error:
                message = str(error) if isinstance(error, ValueError | OSError) else repr(error)
                self.error.value = report.box([message], "lsl-error")
                if any(f"{name}=" in message for name in self.settings):
                    self.reading_options.selected_index = 0
            finally:
                self._working = False

        return callback

    def _take_upload(self) -> None:
        (file,), self.upload.value = self.upload.value, ()  # emptied, so that it can be sent again
        self._take(Path(file["name"]).name, bytes(file["content"]))

    def _take_pasted(self) -> None:
        if not self.pasted.value.strip():
            raise ValueError("The box is empty: paste your cells into it first.")
        self._take("pasted.txt", self.pasted.value.encode())

    def _take_address(self) -> None:
        if address := self.address.value.strip().strip('"'):  # Windows copies paths with quotes
            self._take(address)

    def _take_data_set(self) -> None:
        self._take(self.data_set.value, bundled=True)

    def _take(self, name: str, contents: bytes | None = None, bundled: bool = False) -> None:
        """Start afresh: what settled the last file could misread this one."""
        self._name, self._contents, self._bundled = name, contents, bundled
        for setting in self.settings.values():
            setting.value, setting.disabled = "", bundled
        if not bundled:
            self.data_set.value = None
        if bundled or contents is not None:
            self.address.value = ""
        self.degree.value = 1
        self._read()

    def _options(self) -> dict[str, Any]:
        chosen = {name: x.value for name, x in self.settings.items() if x.value != ""}
        for name in chosen.keys() & {"missing", "columns"}:
            chosen[name] = [
                word.strip(" '\"[]") for word in chosen[name].split(";") if word.strip()
            ]
        return chosen

    def _read(self) -> None:
        earlier = self.x.value, self.y.value
        self._clear_result()
        self.preview.value, self.menus.layout.display = "", "none"
        self.table, self._source, notes = pd.DataFrame(), self._name, list[str]()
        if self._bundled:
            self.table, earlier = load(self._name), DATA_SETS[self._name][:2]
        else:
            source = self._name if self._contents is None else self._contents
            self.table, notes = read_with_notes(source, Options(**self._options()))
        if self._contents is not None:
            self._source = save_new(self.folder / self._name, self._contents).as_posix()
            notes.append(f"A copy is kept as {self._source}, for the code below to read.")
        self.preview.value = report.preview(self._name, self.table) + report.box(notes)

        xs = [name for name, x in self.table.items() if x.dtype.kind in report.KINDS and x.count()]
        ys = [name for name in xs if self.table[name].dtype.kind != "M"]
        if len(xs) < 2 or not ys:
            raise ValueError(
                "A fit needs a column of numbers for y, and another of numbers or dates for x: "
                "check the preview, and set sep= or header= if the columns look wrong."
            )
        if earlier[0] not in xs or earlier[1] not in ys:
            y = next((name for name in ys if name != xs[0]), ys[0])
            earlier = next(name for name in xs if name != y), y
        self.x.options, self.y.options = xs, ys
        self.x.value, self.y.value = earlier
        self.menus.layout.display = None
        self._fit()

    def _clear_result(self) -> None:
        """An old result must never stand under a new choice."""
        self.result.layout.display = "none"
        self.code = self.reading.value = self.listing.value = ""

    def _fit(self) -> None:
        x, y, degree = self.x.value, self.y.value, self.degree.value
        try:
            if x == y:
                raise ValueError("Choose two different columns as x and y.")
            self.model = fit(self.table[x], self.table[y], degree=degree, missing="drop")
            self.picture.value = png(diagnostics_figure(self.model))
        except Exception:
            self._clear_result()
            raise
        sentences = report.sentences(self.model, self.table[x])
        self.reading.value = self.model._repr_html_() + report.box(sentences)
        reader = "load" if self._bundled else "read_table"
        self.code = report.code(reader, self._source, self._options(), x, y, degree)
        self.listing.value = report.box(["To repeat this fit, run in a new cell:"], code=self.code)
        self.result.layout.display = None

    def _save_figure(self) -> None:
        self._save("fit.png", bytes(self.picture.value))

    def _save_table(self) -> None:
        x, y = self.table[self.x.value], self.table[self.y.value]
        self._save("fit.csv", results_csv(self.model, x, y))

    def _save(self, name: str, contents: bytes) -> None:
        path = save_new(self.folder / name, contents)
        self.saved.value = report.box([f"Saved as {path.as_posix()}."])
