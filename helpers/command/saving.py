"""What a notebook keeps of its widgets when it is saved.

A widget lives in the kernel. Saved as it is, it reopens the next day as "model not found", so the
file keeps the still picture that came with it instead.
"""

from typing import Any

from helpers.live import STILL_MARKER

_WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
_STATE_TYPE = "application/vnd.jupyter.widget-state+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Leave only the still version of each widget in `notebook`."""
    if notebook["metadata"].get("widgets", {}).get(_STATE_TYPE, {}).get("state"):
        return  # The learner chose to store widget state, so these widgets can reopen.
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            was_widget = output.get("data", {}).pop(_WIDGET_TYPE, None)
            if was_widget and STILL_MARKER not in output["metadata"]:
                output["data"]["text/plain"] = "Run this cell to get its live controls."


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """Jupyter Server's pre-save hook."""
    if model["type"] == "notebook" and model.get("content"):
        strip_widgets(model["content"])
