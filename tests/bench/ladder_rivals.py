"""Team-average Elo and Glicko-2. Each takes a round at a time, in which nobody plays twice.

Ratings are on the natural scale: a gap of 1 makes the odds e to 1, which is 173.7 Elo points.
A table is four indexes in seat order.
"""

from itertools import product

import numpy as np

SIGNS = np.array([1, -1, 1, -1])
ELO_POINTS = 400 / np.log(10)


def logistic(x):
    return 1 / (1 + np.exp(-x))


class Elo:
    SETTINGS = [{"k": k} for k in (8, 16, 32, 48, 64, 96, 128, 180, 256, 360, 512, 720, 1024)]

    def __init__(self, players, k):
        self.rating, self.k = np.zeros(players), k / ELO_POINTS

    def logit(self, tables):
        return self.rating[tables] @ SIGNS / 2

    def learn(self, tables, won):
        self.rating[tables] += self.k * np.outer(won - logistic(self.logit(tables)), SIGNS)


class Glicko2:
    """Glickman's steps, with one match to a rating period.

    It has no teams, so a player meets one opponent: the other side's average, or with `partner`,
    that average adjusted for the player's own partner.
    """

    SETTINGS = [
        {"deviation": deviation, "volatility": volatility, "partner": partner}
        for deviation, volatility, partner in product(
            (115, 500, 1200, 3000), (0.005, 0.06, 0.12, 0.2, 0.4, 0.8), (False, True)
        )
    ]
    # It only slows changes in volatility, which are slight at one match to a period.
    TAU = 0.5

    def __init__(self, players, deviation, volatility, partner):
        self.rating, self.phi = np.zeros(players), np.full(players, deviation / ELO_POINTS)
        self.sigma, self.partner = np.full(players, volatility), partner

    def logit(self, tables):
        scale = 1 if self.partner else 0.5
        variance = scale**2 * (self.phi[tables] ** 2).sum(1)
        return _g(variance) * scale * (self.rating[tables] @ SIGNS)

    def learn(self, tables, won):
        mu, phi2 = self.rating[tables], self.phi[tables] ** 2
        if self.partner:
            gap, others = np.outer(mu @ SIGNS, SIGNS), phi2.sum(1, keepdims=True) - phi2
        else:
            gap = mu - (np.roll(mu, 1, 1) + np.roll(mu, -1, 1)) / 2
            others = (np.roll(phi2, 1, 1) + np.roll(phi2, -1, 1)) / 2
        g = _g(others)
        # Or the widest settings divide by zero.
        expected = logistic(np.clip(g * gap, -8, 8))
        surprise = (np.outer(2 * won - 1, SIGNS) + 1) / 2 - expected
        v = 1 / (g**2 * expected * (1 - expected))
        sigma = self._volatility(self.sigma[tables], phi2, v, v * g * surprise)
        phi2 = 1 / (1 / (phi2 + sigma**2) + 1 / v)
        self.rating[tables] += phi2 * g * surprise
        self.phi[tables], self.sigma[tables] = np.sqrt(phi2), sigma

    def _volatility(self, sigma, phi2, v, delta):
        """The root of Glickman's f. Its first term is small, so plain iteration finds it."""
        x = a = np.log(sigma**2)
        for _ in range(3):
            total = phi2 + v + np.exp(x)
            x = a + self.TAU**2 * np.exp(x) * (delta**2 - total) / (2 * total**2)
        return np.exp(x / 2)


def _g(variance):
    return 1 / np.sqrt(1 + 3 * variance / np.pi**2)
