"""The method behind `fit`: make the columns perpendicular, then fit one column at a time.

The normal equations square the design matrix, and so lose twice as many digits as they need to
(lesson 12). Here each column is centred, and then loses whatever the earlier columns can predict
of it. With perpendicular columns, every coefficient is simply covariance over variance.
"""

import numpy as np

from helpers.fitting import checks
from helpers.fitting.columns import Floats, dot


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
        self._is_polynomial = count > len(predictors)
        if self._is_polynomial:
            checks.require_distinct_values(predictors[0], names[0], count + intercept, intercept)

        for k in range(count):
            column = self._start_column(k, predictors, self.columns)
            removed = self.remove_fit(column, k)
            size = dot(column, column)
            explained = float(removed[1:] ** 2 @ self.sizes[:k]) if k else 0.0
            if explained > 4 * size:
                # Most of the column cancelled: a second pass clears the rounding error left behind.
                removed += self.remove_fit(column, k)
                size = dot(column, column)
            self.sizes[k] = size
            self._removed.append(removed)
            self._write_recipe(k, removed)
            self._check(names[: k + 1], explained)

    def _write_recipe(self, k: int, removed: Floats) -> None:
        """Do to the terms' coefficients just what was done to the column."""
        recipe = self.recipes[k + 1]
        if k and self._is_polynomial:
            # Multiply the last polynomial by (x − centre). Times x moves each power up by one.
            recipe[:] = self.recipes[1, 0] * self.recipes[k]
            recipe[1:] += self.recipes[k, :-1]
        else:
            recipe[0] = -self._shifts[k]
        recipe -= removed @ self.recipes[: k + 1]

    def _start_column(self, k: int, predictors: list[Floats], columns: Floats) -> Floats:
        if k == 0 or not self._is_polynomial:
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
            values -= np.einsum("k,ki->i", weights[1:], columns)
        return weights

    def at(self, predictors: list[Floats]) -> Floats:
        """The same columns at new x values, made by repeating the steps that made them."""
        columns = np.empty((len(self.sizes), len(predictors[0])))
        for k, removed in enumerate(self._removed):
            column = self._start_column(k, predictors, columns)
            column -= evaluate(removed, columns[:k])
        return columns

    def _check(self, names: list[str], explained: float) -> None:
        """Refuse the newest column, the last of `names`, if it adds nothing."""
        k, n = len(names) - 1, self.columns.shape[1]
        checks.require_ordinary_size(names[k], self.sizes[k], lambda: self.columns[k])
        if k == 0:
            checks.require_variation(names[0], self.sizes[0], n, self._shifts[0])
        elif self._is_polynomial:
            checks.require_new_power(names, self.sizes[k], explained)
        else:
            sizes, recipe = self.sizes[: k + 1], self.recipes[k + 1, 1 : k + 2]
            checks.require_new_predictor(names, sizes, explained, recipe, self._shifts[: k + 1], n)


def evaluate(weights: Floats, columns: Floats) -> Floats:
    """weights[0] + weights[1]·columns[0] + weights[2]·columns[1] + …"""
    return weights[0] + np.einsum("k,ki->i", weights[1:], columns)
