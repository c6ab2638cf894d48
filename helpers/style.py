"""The course's look. The colours and fonts themselves are in styles/."""

import matplotlib as mpl
import matplotlib.style
from IPython import get_ipython
from IPython.display import HTML, display

from helpers.paths import STYLES

MATPLOTLIB_STYLE = STYLES / "course.mplstyle"
ROLES = ("data", "fit", "residual", "mean", "guess", "extra")

_settings = mpl.rc_params_from_file(MATPLOTLIB_STYLE, use_default_template=False)
COLORS = dict(zip(ROLES, _settings["axes.prop_cycle"].by_key()["color"], strict=True))


def use_style() -> None:
    """Style figures and this notebook, and let Matplotlib take a role as a colour: color="fit"."""
    if shell := get_ipython():
        # Starting the inline backend resets some settings, so it has to come before the style.
        if hasattr(shell, "kernel"):
            shell.enable_matplotlib("inline")
        css = (STYLES / "custom.css").read_text(encoding="utf-8")
        display(HTML(f"<style>{css}</style>"))
    matplotlib.style.use(MATPLOTLIB_STYLE)
    mpl.colors.get_named_colors_mapping().update(COLORS)
