"""A Fit as an equation and a small table."""

import math
from html import escape
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from helpers.fitting.model import Fit

_HEADER = ("term", "coefficient", "standard error")


def number(value: float, digits: int = 4) -> str:
    """A number to `digits` significant digits, with a true minus sign; NaN is "undefined"."""
    if math.isnan(value):
        return "undefined"
    whole = 10**digits <= abs(value) + 0.5 < 1e12
    return (f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}").replace("-", "−")


def sum_of_terms(coefficients: object, names: list[str], digits: int = 4) -> str:
    """Such as "1 − 2·x". An empty name is the constant term."""
    pairs = zip(np.asarray(coefficients), names, strict=True)
    terms = [number(value, digits) + (f"·{name}" if name else "") for value, name in pairs]
    later = (f" − {term[1:]}" if term.startswith("−") else f" + {term}" for term in terms[1:])
    return terms[0] + "".join(later)


def equation(model: "Fit") -> str:
    names = [""] * model.intercept + model.terms.names
    return f"{model.y_name} = {sum_of_terms(model.coefficients, names, _digits(model))}"


def _digits(model: "Fit") -> int:
    """Six digits, or more when large terms cancel, so that the printed equation still predicts."""
    if not (model.tss and model.intercept):
        return 6
    cancelling = abs(model.coefficients[0]) / math.sqrt(model.tss / model.n)
    return min(15, max(6, 3 + math.ceil(math.log10(cancelling + 1))))


def _rows(model: "Fit") -> list[tuple[str, str, str]]:
    columns = zip(model.names, model.coefficients, model.standard_errors, strict=True)
    return [(name, number(value, _digits(model)), number(error)) for name, value, error in columns]


def _notes(model: "Fit") -> list[str]:
    r_squared = "R²" if model.intercept else "R² (uncentred, as there is no intercept)"
    notes = [
        f"n = {model.n:,}; residual standard error = {number(model.residual_standard_error)}; "
        f"{r_squared} = {number(model.r_squared)}"
    ]
    if model.dropped:
        notes.append(f"Rows left out for missing values: {model.dropped:,}")
    dates = [column for column in model.terms.predictors if column.origin is not None]
    notes += [f"Slopes are per day of {column.label}" for column in dates]
    baselines = model.terms.baselines.items()
    return notes + [f"Each {name} is compared with {level}" for name, level in baselines]


def as_text(model: "Fit") -> str:
    rows = [_HEADER, *_rows(model)]
    width = max(len(row[0]) for row in rows)
    table = [f"{name:<{width}} {value:>18} {error:>16}" for name, value, error in rows]
    return "\n".join([equation(model), *table, *_notes(model)])


def as_html(model: "Fit") -> str:
    header = "".join(f"<th>{title}</th>" for title in _HEADER)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>"
        for row in _rows(model)
    )
    # mathjax_ignore keeps a pair of dollar signs in column names from becoming a formula.
    return (
        f'<div class="lsl-fit mathjax_ignore"><p><b>{escape(equation(model))}</b></p>'
        f'<table class="lsl-table"><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{'<br>'.join(map(escape, _notes(model)))}</p></div>"
    )
