"""Hidden skill and points. Pure.

Skill is a Gaussian belief, updated by a Kalman step from how far the margin of a match lies from
the margin that was expected. The constants are fitted in tests/bench/ladder_simulation.py.
"""

import math
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

PLACEMENTS = 5
# One doubt of a newcomer's is one level of our bots.
FIRST_SKILL, FIRST_DOUBT, FIRST_POINTS = 25.0, 25 / 3, 1000
# The lead in a side's summed skill that makes its odds e to 1: a level each wins 79%.
LUCK = 12.8
# A match's showing is its margin as a share of WIDEST_MARGIN, and tanh(lead / WIDE_LEAD) on
# average. The fit is 42; a little more makes up for like meeting like, which draws ratings inwards.
WIDEST_MARGIN, WIDE_LEAD = 900, 44.5
# The standard deviation of the lead that one even match suggests.
NOISE = 22.0
# How far a player's skill may have moved since their last match.
DRIFT = 0.1

POINTS_A_SKILL = 40
# The share of the gap between points and skill that each match closes.
PULL = 0.15

# What two friends gain on two strangers, in skill.
DUO_EDGE = 2.0
# A duo's weaker player counts as at most this far below the stronger, and earns that distance by
# playing. A throwaway account therefore flatters nobody's odds.
DUO_GAP, DUO_GAP_A_MATCH, DUO_GAP_AFTER = 6.0, 0.25, 15
# An even match moves a duo's own points by half of this.
DUO_STAKE = 40

# A new season keeps this share of the way from FIRST_POINTS, and at least this much doubt.
SEASON_KEEPS, SEASON_DOUBT = 0.5, 3.5

type Outcome = Literal["win", "loss", "draw"]


class Form(NamedTuple):
    """A player going into a match. `doubt` is the standard deviation of `skill`."""

    skill: float = FIRST_SKILL
    doubt: float = FIRST_DOUBT
    points: int = FIRST_POINTS
    played: int = 0

    @property
    def is_placed(self) -> bool:
        return self.played >= PLACEMENTS

    @property
    def owed(self) -> float:
        """How far points trail skill, as after a new season."""
        return FIRST_POINTS + POINTS_A_SKILL * (self.skill - FIRST_SKILL) - self.points


class Step(NamedTuple):
    skill: float = 0
    doubt: float = 0
    points: int = 0


def outcome(
    seat: int, sides: Sequence[int], winners: Collection[int], left: Collection[int]
) -> Outcome:
    if seat in left:
        return "loss"
    if not winners:
        return "draw"
    return "win" if sides[seat] in winners else "loss"


def duo_strength(one: Form, other: Form) -> float:
    weaker, stronger = sorted((one, other))
    gap = min(DUO_GAP, DUO_GAP_A_MATCH * max(0, weaker.played - DUO_GAP_AFTER))
    return stronger.skill + max(weaker.skill, stronger.skill - gap) + DUO_EDGE


def chance(lead: float, variance: float = 0) -> float:
    """Of a win, for a side that leads in summed skill. Doubt about the lead evens the odds."""
    return (1 + math.tanh(lead / _blurred(LUCK, variance) / 2)) / 2


def showing(margin: int) -> float:
    return max(-1, min(1, margin / WIDEST_MARGIN))


def expected_showing(lead: float, variance: float) -> float:
    return math.tanh(lead / math.hypot(WIDE_LEAD, math.sqrt(variance)))


def step(own: Form, lead: float, variance: float, shown: float, weight: float = 1) -> Step:
    """`variance` sums the table's squared doubts. The points' sign is the caller's to enforce."""
    expected = expected_showing(lead, variance)
    gain = weight * own.doubt**2 / (NOISE**2 + variance)
    skill = gain * WIDE_LEAD * (shown - expected)
    doubt = math.sqrt(own.doubt**2 * (1 - gain * (1 - expected**2)) + weight * DRIFT**2)
    points = round(POINTS_A_SKILL * skill + PULL * min(own.owed, weight * own.owed))
    return Step(skill, min(doubt, FIRST_DOUBT) - own.doubt, points)


def duo_step(points: int, against: float, won: bool, weight: float) -> int:
    """A duo's points are an Elo rating of the pair, against the summed skill that it meets."""
    claimed = 2 * (FIRST_SKILL + (points - FIRST_POINTS) / POINTS_A_SKILL) + DUO_EDGE
    return max(-points, round(weight * DUO_STAKE * (won - chance(claimed - against))))


def reset(own: Form, seasons: int) -> Step:
    kept = round(FIRST_POINTS + (own.points - FIRST_POINTS) * SEASON_KEEPS**seasons)
    return Step(0, max(0, SEASON_DOUBT - own.doubt), kept - own.points)


def _blurred(scale: float, variance: float) -> float:
    """The scale of the logistic curve that is nearest to this one averaged over a Gaussian."""
    return math.sqrt(scale**2 + variance * math.pi / 8)
