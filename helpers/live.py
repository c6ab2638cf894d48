"""Widgets that leave something readable behind where there is no kernel."""

from typing import Any, NamedTuple

import ipywidgets as widgets

STILL_MARKER = "least_squares_lab_still"


class Still(NamedTuple):
    """A widget's stand-in: a fixed description, with a picture or some HTML."""

    description: str
    png: bytes | None = None
    html: str | None = None


def picture_metadata(png: bytes, description: str) -> dict[str, Any]:
    """The alt text and display width of a picture that was drawn at double resolution."""
    pixels_wide = int.from_bytes(png[16:20])  # PNG's header: the width is bytes 16 to 19.
    return {"image/png": {"alt": description, "width": pixels_wide // 2}}


class LiveBox(widgets.VBox):
    """A box of widgets that a saved notebook, the site and GitHub show as its `still()`."""

    def still(self) -> Still:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self.still()
        data = super()._repr_mimebundle_(**kwargs) | {"text/plain": still.description}
        metadata: dict[str, Any] = {STILL_MARKER: True}
        if still.html:
            data["text/html"] = still.html
        if still.png:
            data["image/png"] = still.png
            metadata |= picture_metadata(still.png, still.description)
        return data, metadata
