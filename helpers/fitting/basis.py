"""The method behind `fit`: make the columns perpendicular, then fit one column at a time.

The normal equations square the design matrix, and so lose twice as many digits as they need to
(lesson 12). Here each column is centred, and then loses whatever the earlier columns can predict
of it. With perpendicular columns, every coefficient is simply covariance over variance.
"""

import numpy as np

from helpers.fitting.columns import Floats, dot

_EPSILON = float(np.finfo(float).eps)
# A predictor is redundant if the others leave less than this share of its spread, as in R's lm.
_REDUNDANT = 1e-7


class NoUniqueFit(ValueError):
    """The data are sound, but many different fits match them equally well."""


class Basis:
    """Perpendicular columns that span the same fits as the model's own terms.

    `columns[k]` is the k-th of them, and `sizes[k]` its sum of squares. `recipes[k + 1]` gives
    it as a combination of the terms, constant first; `recipes[0]` is the constant itself.
    """

    def __init__(self, predictors: list[Floats], names: list[str], intercept: bool) -> None:
        """More names than predictors means a polynomial: the names are its powers."""
        count, n = len(names), len(predictors[0])
        self.intercept = intercept
        self.columns = np.empty((count, n))
        self.sizes = np.empty(count)
        self.recipes = np.eye(count + 1)
        # Subtracting one of a column's own values is exact when its values are close together.
        self._shifts = [float(x[0]) if intercept else 0.0 for x in predictors]
        self._removed: list[Floats] = []
        if count > len(predictors):
            _require_distinct_values(predictors[0], names[0], count + intercept, intercept)

        for k, name in enumerate(names):
            column, recipe = self._start_column(k, predictors, self.columns), self.recipes[k + 1]
            if k < len(predictors):
                recipe[0] = -self._shifts[k]
            else:
                recipe[:] = self.recipes[1, 0] * self.recipes[k]
                recipe[1:] += self.recipes[k, :-1]
            removed = self.remove_fit(column, k)
            size = dot(column, column)
            explained = float(removed[1:] ** 2 @ self.sizes[:k]) if k else 0.0
            if explained > 4 * size:
                # Most of the column cancelled: a second pass clears the rounding error left behind.
                removed += self.remove_fit(column, k)
                size = dot(column, column)
            recipe -= removed @ self.recipes[: k + 1]
            self._removed.append(removed)
            self.sizes[k] = size
            if not 1e-290 < size < 1e290 and column.any():
                raise ValueError(f"{name} is too large or too small to square. Change its units.")
            self._require_something_new(k, names, explained)

    def _start_column(self, k: int, predictors: list[Floats], columns: Floats) -> Floats:
        if k < len(predictors):
            return np.subtract(predictors[k], self._shifts[k], out=columns[k])
        # Centred x times the last column brings in the next power without ever forming x**k.
        return np.multiply(columns[0], columns[k - 1], out=columns[k])

    def remove_fit(self, values: Floats, count: int) -> Floats:
        """Subtract, in place, the best fit by a constant and the first `count` columns.

        Returns that fit's coefficients, constant first.
        """
        weights = np.zeros(count + 1)
        if self.intercept:
            weights[0] = mean = values.sum() / len(values)
            values -= mean
        if count:
            columns = self.columns[:count]
            weights[1:] = np.einsum("ki,i->k", columns, values) / self.sizes[:count]
            values -= _combine(weights[1:], columns)
        return weights

    def at(self, predictors: list[Floats]) -> Floats:
        """The same columns at new x values, made by repeating the steps that made them."""
        columns = np.empty((len(self.sizes), len(predictors[0])))
        for k, removed in enumerate(self._removed):
            column = self._start_column(k, predictors, columns)
            column -= evaluate(removed, columns[:k])
        return columns

    def _require_something_new(self, k: int, names: list[str], explained: float) -> None:
        size, n = self.sizes[k], self.columns.shape[1]
        if k == 0:
            if size <= n * (2 * _EPSILON * self._shifts[0]) ** 2:
                raise _does_not_vary(names[0])
            return
        if len(self._shifts) == 1:
            if size <= (1000 * _EPSILON) ** 2 * explained:
                raise NoUniqueFit(
                    f"The values of {names[0]} are too bunched to fit {names[k]}. Lower the degree."
                )
            return
        weights = np.abs(self.recipes[k + 1, 1:])
        rounding = n * (2 * _EPSILON * (weights @ np.abs(self._shifts))) ** 2
        if size > max(rounding, _REDUNDANT**2 * explained):
            return
        parts = weights[:k] ** 2 * self.sizes[:k]
        partners = [names[j] for j in np.flatnonzero(parts > max(rounding, 1e-12 * explained))]
        if not partners:
            raise _does_not_vary(names[k])
        raise NoUniqueFit(
            f"{names[k]} can be worked out from {' and '.join(partners)}, so their effects "
            "cannot be told apart. Leave one of these columns out."
        )


def evaluate(weights: Floats, columns: Floats) -> Floats:
    """weights[0] + weights[1]·columns[0] + weights[2]·columns[1] + …"""
    return weights[0] + _combine(weights[1:], columns)


def _combine(weights: Floats, columns: Floats) -> Floats:
    return np.einsum("k,ki->i", weights, columns)


def _does_not_vary(name: str) -> NoUniqueFit:
    return NoUniqueFit(f"{name} does not vary, so it has no slope. It needs two different values.")


def _require_distinct_values(x: Floats, name: str, needed: int, intercept: bool) -> None:
    # Without an intercept every curve passes through (0, 0), so x = 0 tells us nothing.
    useless = set() if intercept else {0.0}
    if len(set(x[:: len(x) // 64 + 1].tolist()) - useless) >= needed:
        return
    distinct = np.setdiff1d(x, list(useless)).size
    if distinct == intercept:
        raise _does_not_vary(name)
    if distinct < needed:
        raise NoUniqueFit(
            f"{needed} coefficients need at least {needed} distinct values of {name}"
            f"{'' if intercept else ' other than 0'}, but there are only {distinct}. "
            "Lower the degree or add data."
        )
