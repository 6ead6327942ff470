"""Bradley-Terry ratings on Elo's scale, from all games at once, so that their order is nothing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

AVERAGE = 1500
_SCALE = 400 / math.log(10)  # 400 points more means odds of ten to one
_PRIOR = 350 / _SCALE  # the deviation of an unknown bot, which keeps an unbeaten one finite


class Rating(NamedTuple):
    value: float
    deviation: float  # one standard deviation, of the difference from the field's average


def rate(players: int, games: Sequence[tuple[int, int, float]]) -> list[Rating]:
    """A game is two players and the first one's points: 1, 0.5 or 0."""
    points = np.zeros((players, players))
    for first, second, earned in games:
        points[first, second] += earned
        points[second, first] += 1 - earned
    met = points + points.T

    def cost(strength: np.ndarray) -> tuple[float, np.ndarray]:
        lead = strength[:, None] - strength
        surprise = strength @ strength / _PRIOR**2 / 2 - (points * log_expit(lead)).sum()
        return surprise, strength / _PRIOR**2 + (met * expit(lead) - points).sum(axis=1)

    def curvature(strength: np.ndarray) -> np.ndarray:
        chance = expit(strength[:, None] - strength)
        weight = met * chance * (1 - chance)
        return np.diag(weight.sum(axis=1) + 1 / _PRIOR**2) - weight

    best = minimize(cost, np.zeros(players), jac=True, hess=curvature, method="trust-exact").x
    centring = np.eye(players) - 1 / players
    variances = np.diag(centring @ np.linalg.inv(curvature(best)) @ centring)
    return [
        Rating(AVERAGE + _SCALE * float(strength), _SCALE * math.sqrt(variance))
        for strength, variance in zip(best, variances, strict=True)
    ]


def priority(lost: float, games: int) -> float:
    """The square of the chance of losing, as in AlphaStar's prioritised fictitious self-play."""
    return ((lost + 0.5) / (games + 1)) ** 2
