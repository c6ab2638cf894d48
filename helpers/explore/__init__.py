"""The explorers: pictures with controls. Each is one short file; engine/ makes it live."""

from collections.abc import Callable

from helpers.explore.collinearity import collinearity
from helpers.explore.covariance import covariance
from helpers.explore.coverage import coverage
from helpers.explore.degree import degree
from helpers.explore.engine import Explorer
from helpers.explore.error_band import error_band
from helpers.explore.fit_by_eye import fit_by_eye
from helpers.explore.gradient_descent import gradient_descent
from helpers.explore.hidden_groups import hidden_groups
from helpers.explore.hit_the_target import hit_the_target
from helpers.explore.intervals import intervals
from helpers.explore.leverage import leverage
from helpers.explore.lost_digits import lost_digits
from helpers.explore.noise_and_range import noise_and_range
from helpers.explore.normal_equations import normal_equations
from helpers.explore.overfitting import overfitting
from helpers.explore.parabola import parabola
from helpers.explore.playground import Playground
from helpers.explore.projection import projection
from helpers.explore.residuals import residuals
from helpers.explore.ridge import ridge
from helpers.explore.rss_bowl import rss_bowl
from helpers.explore.sampling import sampling
from helpers.explore.slope_and_intercept import slope_and_intercept
from helpers.explore.strip_means import strip_means
from helpers.explore.three_lines import three_lines
from helpers.explore.transform import transform
from helpers.explore.two_squares import two_squares

BY_LESSON: dict[int, list[Callable[..., Explorer]]] = {
    1: [slope_and_intercept, hit_the_target],
    2: [fit_by_eye, covariance],
    3: [residuals, rss_bowl, error_band],
    4: [normal_equations, projection],
    5: [parabola, degree],
    6: [two_squares, noise_and_range],
    7: [strip_means, three_lines],
    8: [overfitting, ridge],
    9: [sampling, coverage, intervals],
    10: [leverage, transform],
    11: [hidden_groups, collinearity],
    12: [lost_digits],
    13: [gradient_descent],
}


def playground() -> Playground:
    """Every explorer, with a menu of the bundled data sets."""
    return Playground(BY_LESSON, start=residuals)
