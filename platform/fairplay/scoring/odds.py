"""The statistics. Each `log_odds` is a likelihood ratio against honest play, as a logarithm."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, lgamma, log, sqrt, sumprod

# What a forecast may be off by in each round without harm, in standard deviations of a round.
SLACK = 0.04
# The shape of the gamma by which a person's lapses vary from day to day.
MOODS = 4


def standard_score(rounds: Sequence[float]) -> float:
    """Rounds are dealt independently, so their own sizes say what chance would add up to."""
    size = sqrt(sumprod(rounds, rounds))
    return sum(rounds) / size - SLACK * sqrt(len(rounds)) if size else 0


def perhaps(log_odds: float, share: float) -> float:
    """The odds when a cheat does it only this share of the time."""
    most = max(0, log_odds)
    return most + log(share * exp(log_odds - most) + (1 - share) * exp(-most))


def binomial_log_odds(hits: int, tries: int, honest: float, cheating: float) -> float:
    return hits * log(cheating / honest) + (tries - hits) * log((1 - cheating) / (1 - honest))


def count_log_odds(count: int, honest: float, cheating: float) -> float:
    """Between two negative binomials, by their means."""
    return count * log(cheating / honest) - (count + MOODS) * log(
        (cheating + MOODS) / (honest + MOODS)
    )


def log_chance(events: Sequence[bool], prior: tuple[float, float]) -> float:
    """Of these events in this order, when their rate is drawn from a beta distribution."""
    hits, (a, b) = sum(events), prior
    return _log_beta(a + hits, b + len(events) - hits) - _log_beta(a, b)


def turn_taking_log_odds(wins: Sequence[bool], switching: float) -> float:
    """Against independent results, at whichever rate explains them best."""
    if not wins:
        return 0
    counts = filter(None, (sum(wins), len(wins) - sum(wins)))
    independent = sum(count * log(count / len(wins)) for count in counts)
    turns = sum(log(switching if a != b else 1 - switching) for a, b in pairwise(wins))
    return log(0.5) + turns - independent


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
