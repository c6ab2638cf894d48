"""Start the course as a learner does, and drive it in the system's Chromium.

with start_lab() as lab, lab.notebook(["6 * 7"]) as notebook:
    notebook.run_all()
    assert notebook.output(0).inner_text().strip() == "42"
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

COMMAND = (sys.executable, "-m", "helpers")
PATIENCE = 120  # seconds; generous, for a busy machine
PANEL = "window.jupyterapp?.shell.currentWidget"

# JupyterLab's settings, by plugin.
SETTINGS = {
    # Draw every cell, not only those in view.
    "notebook-extension/tracker": {"windowingMode": "none"},
    # Follow the browser's colour scheme, so that each page can have its own theme.
    "apputils-extension/themes": {"adaptive-theme": True},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_chromium() -> str | None:
    names = [os.environ.get("LSL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def start_browser() -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise FileNotFoundError("Chromium was not found: install it, or set LSL_CHROMIUM")
    with sync_playwright() as playwright:
        # Playwright itself turns off background networking, updates and sync.
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )


@dataclass
class Server:
    """The running command."""

    address: str  # as printed, with the token
    process: subprocess.Popen[bytes]
    log: Path

    def terminal(self) -> str:
        """All that the command has printed so far."""
        return self.log.read_text(encoding="utf-8")


@contextmanager
def start_server(home: Path, *arguments: str, command: Sequence[str] = COMMAND) -> Iterator[Server]:
    """Run the command in `home`, where Jupyter keeps its own files too, until the block ends."""
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "IPYTHONDIR": str(home / "ipython"),
        "PYTHONUTF8": "1",
    }
    log = home / "terminal.txt"
    with log.open("wb") as terminal:
        process = subprocess.Popen(
            [*command, "--no-browser", *arguments],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=terminal,
            stderr=subprocess.STDOUT,
        )
    try:
        server = Server("", process, log)
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"(http://\S+token=\w+)\s", server.terminal())):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The course did not start:\n{server.terminal()}")
            time.sleep(0.1)
        server.address = found[1]
        yield server
    finally:
        process.terminate()
        try:
            process.wait(30)
        finally:
            process.kill()


@dataclass
class Notebook:
    """A notebook that is open in a page of its own."""

    page: Page
    path: Path
    errors: list[str]  # uncaught JavaScript errors

    @property
    def cells(self) -> Locator:
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")

    def output(self, index: int) -> Locator:
        """The output area of a cell, counted from 0 with the markdown cells."""
        return self.cells.nth(index).locator(".jp-Cell-outputArea")

    def command(self, name: str, **arguments: Any) -> None:
        """Run a JupyterLab command, such as "notebook:run-cell", and wait for it."""
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self, allow_errors: bool = False) -> None:
        """Run every cell and wait for the last. Widgets may need a moment more to draw."""
        self.page.evaluate(
            """ms => Promise.race([
                window.jupyterapp.commands.execute("notebook:run-all-cells").then(() => {}),
                new Promise((_, fail) => setTimeout(fail, ms, Error("Run All did not finish"))),
            ])""",
            PATIENCE * 1000,
        )
        tracebacks = self.page.evaluate(
            f"""{PANEL}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error")
                .map(error => `${{error.ename}}: ${{error.evalue}}`)"""
        )
        if tracebacks and not allow_errors:
            raise RuntimeError(f"{self.path.name} raised {tracebacks}")

    def save(self) -> nbformat.NotebookNode:
        """Save, and return what is now in the file."""
        self.page.evaluate(f"{PANEL}.context.save()")
        return nbformat.read(self.path, as_version=4)

    def screenshot(self, path: str | Path) -> None:
        """Picture the whole notebook, in a window made tall enough for the moment."""
        size = self.page.viewport_size
        assert size is not None
        height = self.cells.evaluate_all(
            "all => all.at(-1).getBoundingClientRect().bottom - all[0].getBoundingClientRect().top"
        )
        self.page.set_viewport_size({"width": size["width"], "height": int(height) + 200})
        self.cells.first.scroll_into_view_if_needed()
        self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)").screenshot(path=path)
        self.page.set_viewport_size(size)


@dataclass
class Lab:
    """The running course. Its methods give a `Notebook`, for use in a `with` block.

    `options` are `dark=True` and those of Playwright's `Browser.new_context`, such as
    `viewport`, `has_touch` and `device_scale_factor`.
    """

    server: Server
    browser: Browser
    folder: Path

    def lesson(self, name: str, **options: Any) -> AbstractContextManager[Notebook]:
        """Open a throwaway copy of the lesson whose name starts with `name`, such as "03"."""
        (lesson,) = self.folder.glob(f"{name}*.ipynb")
        return self.open(shutil.copyfile(lesson, self._new_path()), **options)

    def notebook(self, sources: Sequence[str], **options: Any) -> AbstractContextManager[Notebook]:
        """Open a new notebook with one code cell for each string."""
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in sources],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        path = self._new_path()
        nbformat.write(notebook, path)
        return self.open(path, **options)

    @contextmanager
    def open(self, path: Path, dark: bool = False, **options: Any) -> Iterator[Notebook]:
        """Open a file of `folder`, and wait for its kernel, which is shut down afterwards."""
        options.setdefault("viewport", {"width": 1280, "height": 900})
        url = urlsplit(self.server.address)
        # A workspace of its own keeps the tabs of other pages out.
        page_path = f"/lab/workspaces/{uuid.uuid4().hex}/tree/{quote(path.name)}"
        scheme: Any = "dark" if dark else "light"
        with self.browser.new_context(color_scheme=scheme, **options) as context:
            notebook = Notebook(context.new_page(), path, [])
            page = notebook.page
            page.on("pageerror", lambda error: notebook.errors.append(str(error)))
            page.goto(url._replace(path=page_path).geturl(), timeout=PATIENCE * 1000)
            try:
                page.wait_for_function(
                    f"""() => {PANEL}?.sessionContext?.session?.kernel?.status === "idle"
                        && document.body.dataset.jpThemeLight === "{json.dumps(not dark)}"
                        && !document.querySelector("#jupyterlab-splash")""",
                    timeout=PATIENCE * 1000,
                )
                page.evaluate("window.jupyterapp.shell.collapseLeft()")
                yield notebook
            finally:
                page.close()
                self._shut_down_kernel(path)

    def _new_path(self) -> Path:
        return self.folder / f"scratch-{uuid.uuid4().hex[:8]}.ipynb"

    def _shut_down_kernel(self, path: Path) -> None:
        url = urlsplit(self.server.address)
        sessions = f"http://{url.netloc}/api/sessions"
        with self.browser.new_context() as context:
            for session in context.request.get(f"{sessions}?{url.query}").json():
                if session["path"] == path.name:
                    context.request.delete(f"{sessions}/{session['id']}?{url.query}")


@contextmanager
def start_lab(command: Sequence[str] = COMMAND) -> Iterator[Lab]:
    """Start the course in a temporary folder, and a browser to look at it."""
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        _write_json(
            home / "config/jupyter_lab_config.json", {"LabApp": {"expose_app_in_browser": True}}
        )
        for plugin, values in SETTINGS.items():
            _write_json(home / f"settings/@jupyterlab/{plugin}.jupyterlab-settings", values)
        with (
            start_server(home, "lessons", "--port", "0", command=command) as server,
            start_browser() as browser,
        ):
            yield Lab(server, browser, home / "lessons")


def _write_json(path: Path, values: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(values), encoding="utf-8")
