"""Our rating beside Elo and Glicko-2, on the same matches.

Each rival gets its best settings for every figure at every point separately, chosen on the tuning
seeds, and a best factor on its log odds. Ours has the product's constants throughout.
"""

from collections import defaultdict

import numpy as np

from matchmaking import rating
from tests.bench import ladder_world as world
from tests.bench.ladder_rivals import SIGNS, Elo, Glicko2, logistic

PLAYERS = 2000
POINTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 65, 80, 100)
RANDOM_TABLES = 2000
FACTORS = np.array([0, *np.geomspace(0.02, 6, 40)])
CORRELATION, ON_RANDOM, ON_PLAYED = "correlation", "log loss, random tables", "log loss, as paired"


def ranks(values):
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[inverse]


def spearman(one, other):
    return np.corrcoef(ranks(one), ranks(other))[0, 1]


def log_loss(chance, truth):
    """Expected over the true chances, which takes the luck out of the measurement."""
    return -(truth * np.log(chance) + (1 - truth) * np.log(1 - chance)).mean(-1)


class Run:
    """One ladder, played with the real code, and our own figures on it."""

    def __init__(self, seed, at_random):
        luck = np.random.default_rng(seed)
        self.random = np.array([luck.choice(PLAYERS, 4, False) for _ in range(RANDOM_TABLES)])
        self.rounds, self.ours, losses = [], {}, []
        ladder = world.ladder(seed, PLAYERS, POINTS[-1], at_random)
        for played, (people, matches) in enumerate(ladder, 1):
            if played == 1:
                self.truth = np.array([each.truth for each in people])
                self.random_chances = self.chances(self.random)
            ids, margins, chances = map(np.array, zip(*matches, strict=True))
            self.rounds.append((ids - 1, 1.0 * (margins > 0), self.chances(ids - 1)))
            losses.append(log_loss(chances, self.rounds[-1][2]))
            if played in POINTS:
                self.measure(played, [each.form for each in people], np.mean(losses))

    def chances(self, tables):
        return np.array([world.true_chance(lead) for lead in self.truth[tables] @ SIGNS])

    def measure(self, played, forms, as_paired):
        skill, doubt, points, _ = map(np.array, zip(*forms, strict=True))
        beliefs = zip(skill[self.random] @ SIGNS, (doubt[self.random] ** 2).sum(1), strict=True)
        chances = np.array([rating.chance(*each) for each in beliefs])
        self.ours |= {
            ("points", CORRELATION, played): spearman(points, self.truth),
            ("skill", CORRELATION, played): spearman(skill, self.truth),
            ("skill", ON_RANDOM, played): log_loss(chances, self.random_chances),
            ("skill", ON_PLAYED, played): as_paired,
        }

    def rival(self, system):
        """By figure and point: a loss, the lower the better, for each of FACTORS."""

        def losses(tables, truth):
            logits = np.clip(np.outer(FACTORS, system.logit(tables)), -30, 30)
            return log_loss(logistic(logits), truth)

        figures, total = {}, 0
        for played, (tables, won, truth) in enumerate(self.rounds, 1):
            total += losses(tables, truth)
            system.learn(tables, won)
            if played in POINTS:
                figures[CORRELATION, played] = np.array([-spearman(system.rating, self.truth)])
                figures[ON_RANDOM, played] = losses(self.random, self.random_chances)
                figures[ON_PLAYED, played] = total / played
        return figures


def tune(kind, runs):
    """By figure and point: the index of the best setting, and of the best factor."""
    tried = defaultdict(list)
    for setting in kind.SETTINGS:
        figures = [run.rival(kind(PLAYERS, **setting)) for run in runs]
        for key in figures[0]:
            tried[key].append(np.mean([each[key] for each in figures], 0))
    return {key: np.unravel_index(np.nanargmin(all), np.shape(all)) for key, all in tried.items()}


def compare(tuning_seeds, seeds, at_random):
    """By system, figure and point: the figure on each of `seeds`. Also the rivals' settings."""
    tuning, runs = ([Run(seed, at_random) for seed in each] for each in (tuning_seeds, seeds))
    found = {key: np.array([run.ours[key] for run in runs]) for key in runs[0].ours}
    settings = {}
    for name, kind in (("Elo", Elo), ("Glicko-2", Glicko2)):
        best = tune(kind, tuning)
        figures = {
            at: [run.rival(kind(PLAYERS, **kind.SETTINGS[at])) for run in runs]
            for at in {at for at, _ in best.values()}
        }
        for key, (at, factor) in best.items():
            found[name, *key] = np.abs([each[key][factor] for each in figures[at]])
            settings[name, *key] = kind.SETTINGS[at]
    return found, settings
