"""What one match does to hidden skill and to points. Pure."""

import math
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from openskill.models import PlackettLuce

PLACEMENTS = 5
FIRST_SKILL, FIRST_DOUBT, FIRST_POINTS = 25.0, 25 / 3, 1000
# OpenSkill's beta, at four times its default: much of a match is in the deal.
LUCK = 4 * 25 / 6
# The points that a player settles at, for each unit of skill above a newcomer's.
POINTS_A_SKILL = 25
# An even match moves half of this.
STAKE, PLACEMENT_STAKE = 32, 64

MODEL = PlackettLuce(mu=FIRST_SKILL, sigma=FIRST_DOUBT, beta=LUCK)

type Outcome = Literal["win", "loss", "draw"]


class Form(NamedTuple):
    """A player going into a match. Skill and doubt are OpenSkill's mu and sigma."""

    skill: float = FIRST_SKILL
    doubt: float = FIRST_DOUBT
    points: int = FIRST_POINTS
    played: int = 0


class Change(NamedTuple):
    outcome: Outcome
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


def change(seat: int, forms: Sequence[Form], sides: Sequence[int], result: Outcome) -> Change:
    """Each seat is rated on its own outcome, since a leaver loses even when their team wins."""
    if result == "draw":
        return Change(result)
    own, won = forms[seat], result == "win"
    partners = [form for at, form in enumerate(forms) if sides[at] == sides[seat] and at != seat]
    opponents = [form for at, form in enumerate(forms) if sides[at] != sides[seat]]
    teams = [[own, *partners], opponents]
    ratings = [[MODEL.rating(form.skill, form.doubt) for form in team] for team in teams]
    after = MODEL.rate(ratings, ranks=[1, 2] if won else [2, 1])[0][0]

    # The odds take a player to be as good as their points claim. So points drift towards skill,
    # and losing on purpose to meet weaker tables only makes each win there worth less.
    claimed = own._replace(skill=FIRST_SKILL + (own.points - FIRST_POINTS) / POINTS_A_SKILL)
    stake = PLACEMENT_STAKE if own.played < PLACEMENTS else STAKE
    points = round(stake * (won - odds([claimed, *partners], opponents)))
    return Change(result, after.mu - own.skill, after.sigma - own.doubt, max(points, -own.points))


def odds(team: Sequence[Form], opponents: Sequence[Form]) -> float:
    """The chance of a win, by the logistic curve that Plackett-Luce itself learns on."""
    lead = sum(form.skill for form in team) - sum(form.skill for form in opponents)
    scale = math.sqrt(2 * LUCK**2 + sum(form.doubt**2 for form in (*team, *opponents)))
    return 1 / (1 + math.exp(-lead / scale))
