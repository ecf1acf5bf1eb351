"""What one ranked match does to each of its four players, and why. Pure."""

import math
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from matchmaking import rating
from matchmaking.rating import Form, Outcome, Step

SIDES = (0, 1, 0, 1)
SPARED_A_SEASON = 3

# Every unplaced opponent counts as this one, so that fresh accounts feed no better than an old one.
NEWCOMER = 0
# A player's meetings are looked for among this many of their latest matches.
REMEMBERED = 50
# A surplus is how far a player's showings against one opponent have beaten the odds, in all: the
# widest win of an even match adds 1. Skill moves by the same sum, so no pattern of wins and losses
# gains without raising it. It counts in full up to FULL, and ever less up to DRY.
FULL, DRY = 1.0, 3.0
# Luck's three standard deviations, in one match. A surplus that passes FULL by more than luck
# explains cannot be told from feeding, and the skill that it gave is taken back.
BEYOND_LUCK = 1.5
# Against a side that somebody left, any more of a margin may have been run up against a bot.
MOST_AGAINST_A_BOT = 450
# Margins, in the match's own points, that the result screen calls narrow or wide.
NARROW, WIDE = 300, 700
# Points that trail or lead skill by this much are mentioned there too.
NOTABLE_GAP = 40

type Reason = Literal[
    "narrow", "wide", "left", "spared", "repeat", "duo", "against_duo", "climbing", "settling"
]


class Meeting(NamedTuple):
    opponents: Collection[int]
    surplus: float
    weight: float
    skill_change: float


class Series(NamedTuple):
    """A player's meetings with one opponent."""

    length: int
    surplus: float
    skill_change: float

    @classmethod
    def of(cls, meetings: Sequence[Meeting], opponent: int) -> "Series":
        met = [each for each in meetings if opponent in each.opponents]
        # A loss that another series made cheap must not make room in this one.
        counted = sum(each.weight * each.surplus for each in met)
        surplus = max(counted, sum(each.surplus for each in met))
        return cls(len(met), surplus, sum(each.skill_change for each in met))

    @property
    def is_fed(self) -> bool:
        return self.surplus >= FULL + BEYOND_LUCK * math.sqrt(self.length)

    def weight(self, more: float) -> float:
        """The share that counts of a change in the surplus, whether up or down."""
        before, after = self.surplus, self.surplus + more
        if before <= 0 or max(before, after) <= FULL:
            return 1
        return (_counted(after) - _counted(before)) / more if more else 0


class Entrant(NamedTuple):
    player: int
    form: Form = Form()
    duo: bool = False
    left: bool = False
    # Whether their side was behind when they left.
    left_behind: bool = False
    # Losses spared this season.
    spared: int = 0
    meetings: Sequence[Meeting] = ()


class Verdict(NamedTuple):
    outcome: Outcome
    step: Step
    chance: float
    weight: float
    reasons: list[Reason]
    opponents: list[int]
    surplus: float = 0


def strength(table: Sequence[Entrant], side: int) -> float:
    one, other = table[side].form, table[side + 2].form
    return rating.duo_strength(one, other) if table[side].duo else one.skill + other.skill


def judge(
    table: Sequence[Entrant], totals: Sequence[int], winners: Collection[int]
) -> list[Verdict]:
    """Seat by seat, since a leaver loses even when their side wins."""
    return [_verdict(table, seat, totals, winners) for seat in range(len(SIDES))]


def _verdict(
    table: Sequence[Entrant], seat: int, totals: Sequence[int], winners: Collection[int]
) -> Verdict:
    own, partner, side = table[seat], table[seat ^ 2], SIDES[seat]
    lead = strength(table, side) - strength(table, 1 - side)
    variance = sum(each.form.doubt**2 for each in table)
    chance = rating.chance(lead, variance)
    outcome = rating.outcome(seat, SIDES, winners, [seat] * own.left)
    rivals = table[1 - side :: 2]
    opponents = [each.player for each in rivals]
    if own.form.is_placed and not all(each.form.is_placed for each in rivals):
        opponents.append(NEWCOMER)

    if outcome == "draw":
        return Verdict(outcome, Step(), chance, 0, [], opponents)
    if outcome == "loss" and _is_spared(own, partner):
        return Verdict(outcome, Step(), chance, 0, ["spared"], opponents)

    margin = totals[side] - totals[1 - side]
    if any(each.left for each in rivals):
        margin = min(margin, MOST_AGAINST_A_BOT)
    shown = -1 if own.left else rating.showing(margin)
    surplus = shown - rating.expected_showing(lead, variance)
    reasons: list[Reason]
    if own.left:
        # Worse than any loss that is played out, and nothing that is owed softens it.
        weight, reasons = 1.0, ["left"]
        step = rating.step(own.form, lead, variance, shown)
        step = step._replace(points=min(step.points, round(rating.POINTS_A_SKILL * step.skill)))
    else:
        series = [Series.of(own.meetings, opponent) for opponent in opponents]
        weight = min(each.weight(surplus) for each in series)
        reasons = _reasons(own, rivals[0], margin, weight)
        step = rating.step(own.form, lead, variance, shown, weight)
        if fed := [each.skill_change for each in series if each.is_fed]:
            step = step._replace(skill=min(step.skill, -max(fed), 0))
    points = max(step.points, int(weight > 0)) if outcome == "win" else min(step.points, -1)
    step = step._replace(points=max(points, -own.form.points))
    return Verdict(outcome, step, chance, weight, reasons, opponents, surplus)


def _is_spared(own: Entrant, partner: Entrant) -> bool:
    deserted = partner.left and not partner.left_behind
    return deserted and not (own.left or own.duo) and own.spared < SPARED_A_SEASON


def _counted(surplus: float) -> float:
    past = min(max(surplus, FULL), DRY) - FULL
    return min(surplus, FULL) + past - past**2 / (2 * (DRY - FULL))


def _reasons(own: Entrant, rival: Entrant, margin: int, weight: float) -> list[Reason]:
    if weight == 0:
        return ["repeat"]
    holds: dict[Reason, bool] = {
        "narrow": abs(margin) < NARROW,
        "wide": abs(margin) > WIDE,
        "repeat": weight < 1,
        "duo": own.duo and not rival.duo,
        "against_duo": rival.duo and not own.duo,
        "climbing": own.form.owed > NOTABLE_GAP,
        "settling": own.form.owed < -NOTABLE_GAP,
    }
    return [reason for reason, held in holds.items() if held]
