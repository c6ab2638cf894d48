"""What every stored notebook must satisfy, beyond what nbval can see.

Numbers in the prose: any with a decimal point, a % sign or a size over 100 must be a rounding of a
number in the notebook's outputs, appear in its code, or be listed in the cell's metadata under
"given" (a date, a worked example). A number in **bold** is a reading of the nearest printed output
above it, and must be found there.
"""

import re
from decimal import Decimal

NUMBER = re.compile(
    r"(?<![\w.])([-−]?)(\d{1,3}(?:(?:,|\{,\})\d{3})+|\d+)(\.\d+)?(e[-+]\d+)?(\\?%)?"
)
NOT_PROSE = re.compile(r"\]\(.*?\)|https?://\S+|Task \d+\.\d+|```.*?```", re.DOTALL)


def numbers(text):
    """Each number as (its text, its value)."""
    for match in NUMBER.finditer(text):
        sign, whole, fraction, exponent, _ = match.groups("")
        digits = re.sub(r"\D", "", whole)
        yield match[0], Decimal(f"{'-' * bool(sign)}{digits}{fraction}{exponent}")


def supported(value, candidates):
    """Whether `value` is one of the candidates, rounded. "Falls by 3" may stand for −3."""
    half_unit = Decimal(5).scaleb(value.as_tuple().exponent - 1)
    return any(abs((c if value < 0 else abs(c)) - value) <= half_unit for c in candidates)


def printed(cell):
    """The numbers in a cell's text outputs; descriptions of pictures and tasks do not count."""
    texts = [
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.get("outputs", [])
        if not output.get("metadata")
    ]
    return [value for _, value in numbers("\n".join(texts))]


def unsupported_numbers(notebook):
    everywhere = [value for cell in notebook.cells for value in printed(cell)]
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    in_code = {abs(value) for _, value in numbers(code)}
    latest = []
    for cell in notebook.cells:
        latest = printed(cell) or latest
        if cell.cell_type != "markdown":
            continue
        prose = NOT_PROSE.sub(" ", cell.source)
        for bold in re.findall(r"\*\*(.+?)\*\*", prose, re.DOTALL):
            if NUMBER.match(bold):
                yield from ((cell, t) for t, v in numbers(bold) if not supported(v, latest))
        given = {abs(value) for _, value in numbers(" ".join(cell.metadata.get("given", [])))}
        for text, value in numbers(prose):
            precise = "." in text or "%" in text or abs(value) > 100
            if precise and abs(value) not in given | in_code and not supported(value, everywhere):
                yield cell, text


def problems(notebook, folder):
    """A line for each rule that the notebook breaks."""
    if "widgets" in notebook.metadata:
        yield "stored widget state"
    for cell, text in unsupported_numbers(notebook):
        yield f"{cell.id}: the outputs do not support {text}"
    count = 0
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for target in re.findall(r"\]\((?!https?:)([^)#]*)", cell.source):
                if not (folder / target).exists():
                    yield f"{cell.id}: broken link to {target}"
            if re.search(r"!\[\s*\]", cell.source):
                yield f"{cell.id}: a figure has no alt text"
            continue
        count += 1
        if cell.execution_count != count:
            yield f"{cell.id}: not executed, or not in order"
        for output in cell.outputs:
            data = output.get("data", {})
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"{cell.id}: a stored warning or error"
            if any(kind.startswith("application/vnd.jupyter.widget") for kind in data):
                yield f"{cell.id}: a stored widget"
            if "image/png" in data and not output.metadata.get("image/png", {}).get("alt"):
                yield f"{cell.id}: a figure has no alt text"
        if "explorer" in cell.metadata.get("tags", []) and not any(
            "image/png" in output.get("data", {}) for output in cell.outputs
        ):
            yield f"{cell.id}: an explorer has no still picture"
