"""Put a Matplotlib figure on the page, with a description for readers who cannot see it."""

from html import escape
from io import BytesIO

from IPython.display import HTML, display
from matplotlib.figure import Figure
from PIL import Image

from helpers.live import picture_metadata


def png(figure: Figure) -> bytes:
    """The figure at double resolution, sharp on dense screens."""
    drawn, packed = BytesIO(), BytesIO()
    figure.savefig(drawn, format="png", dpi=2 * figure.dpi, pil_kwargs={"compress_level": 0})
    # A palette makes the file a third of the size, which keeps the notebooks small.
    Image.open(drawn).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(packed, "png")
    return packed.getvalue()


def show(description: str, figure: Figure | None = None) -> None:
    """Like plt.show(), with alt text: a sentence on what the picture shows."""
    import matplotlib.pyplot as plt

    figure = figure or plt.gcf()
    picture = png(figure)
    plt.close(figure)
    data = {"image/png": picture, "text/plain": description}
    display(data, metadata=picture_metadata(picture, description), raw=True)
    # JupyterLab ignores a picture's alt text, so screen readers get it as hidden text too.
    display(HTML(f'<p class="lsl-alt mathjax_ignore">{escape(description)}</p>'))


def literal(text: str) -> str:
    """Text that Matplotlib prints as it is, rather than reading $…$ as a formula."""
    return text.replace("$", r"\$")
