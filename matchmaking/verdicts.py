"""What one ranked match does to each of its four players, and why. Pure."""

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
# A series is one-sided by its wins beyond two for each loss.
FAIR_RATIO = 2
# What a win counts for, by how one-sided the series with an opponent was before it. A loss always
# counts in full, or a farmer would throw a free one to reopen the series.
WEIGHTS = (1, 1, 0.5, 0.25, 0)
# From here on it cannot be told from feeding, and its winner gives back the skill that it gave.
FED = 6
# Margins, in the match's own points, that the result screen calls narrow or wide.
NARROW, WIDE = 300, 700
# Points that trail or lead skill by this much are mentioned there too.
NOTABLE_GAP = 40

type Reason = Literal[
    "narrow", "wide", "left", "spared", "repeat", "duo", "against_duo", "climbing", "settling"
]


class Meeting(NamedTuple):
    outcome: str
    opponents: Collection[int]
    skill_change: float = 0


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

    reasons: list[Reason]
    if own.left:
        # Worse than any loss that is played out, and nothing that is owed softens it.
        weight, reasons = 1.0, ["left"]
        step = rating.step(own.form, lead, variance, shown=-1)
        step = step._replace(points=min(step.points, round(rating.POINTS_A_SKILL * step.skill)))
    else:
        margin = totals[side] - totals[1 - side]
        one_sided, opponent = _most_one_sided(own.meetings, opponents)
        weight = WEIGHTS[min(max(0, one_sided), len(WEIGHTS) - 1)] if outcome == "win" else 1
        reasons = _reasons(own, rivals[0], abs(margin), weight)
        step = rating.step(own.form, lead, variance, rating.showing(margin), weight)
        if outcome == "win" and one_sided >= FED:
            gained = sum(met.skill_change for met in own.meetings if opponent in met.opponents)
            step = step._replace(skill=-max(0, gained))
    points = max(step.points, int(weight > 0)) if outcome == "win" else min(step.points, -1)
    step = step._replace(points=max(points, -own.form.points))
    return Verdict(outcome, step, chance, weight, reasons, opponents)


def _is_spared(own: Entrant, partner: Entrant) -> bool:
    deserted = partner.left and not partner.left_behind
    return deserted and not (own.left or own.duo) and own.spared < SPARED_A_SEASON


def _most_one_sided(meetings: Sequence[Meeting], opponents: Sequence[int]) -> tuple[int, int]:
    """How one-sided the worst series with one of these opponents is, and with whom."""

    def measure(opponent: int) -> int:
        outcomes = [met.outcome for met in meetings if opponent in met.opponents]
        return outcomes.count("win") - FAIR_RATIO * outcomes.count("loss")

    return max((measure(opponent), opponent) for opponent in opponents)


def _reasons(own: Entrant, rival: Entrant, margin: int, weight: float) -> list[Reason]:
    if weight == 0:
        return ["repeat"]
    holds: dict[Reason, bool] = {
        "narrow": margin < NARROW,
        "wide": margin > WIDE,
        "repeat": weight < 1,
        "duo": own.duo and not rival.duo,
        "against_duo": rival.duo and not own.duo,
        "climbing": own.form.owed > NOTABLE_GAP,
        "settling": own.form.owed < -NOTABLE_GAP,
    }
    return [reason for reason, held in holds.items() if held]
