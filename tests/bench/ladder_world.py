"""Players of known skill, who are paired and rated by the real code. Only the luck is modelled.

A margin is drawn from those of real matches between bots, each weighted by exp(TILT * lead *
margin). TILT is set so that a side which is a level better wins as often as in the arena.
"""

import json
import math
import random
from bisect import bisect
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, batched
from pathlib import Path

from matchmaking import pairing, rating, verdicts
from matchmaking.pairing import Waiting
from matchmaking.rating import Form
from matchmaking.verdicts import Entrant, Meeting

# The expert beats the regular in 78.2% of matches, and the regular the beginner in 79.8%.
ARENA_SHARE = 0.79
# People's skills spread by one of those levels; a side is two people.
SPREAD = rating.FIRST_DOUBT
LEVEL = 2 * SPREAD
ARENA = json.loads(Path(__file__).with_name("ladder_margins.json").read_text())
MARGINS = sorted(sign * m for each in ARENA.values() for m in each if m for sign in (1, -1))
QUEUE = 100
WAITS_TRIED = (0, 5, 10, 20, 40, 60, 70)


def _odds(tilt, lead):
    """Cumulative. The arena's own margins were drawn at a lead of one level."""
    weights = (math.exp(tilt * lead * m) / math.cosh(tilt * LEVEL * m) for m in MARGINS)
    sums = list(accumulate(weights))
    return [each / sums[-1] for each in sums]


def _fit():
    low, high = 0, 1e-3
    for _ in range(25):
        tilt = (low + high) / 2
        wins = 1 - _odds(tilt, LEVEL)[len(MARGINS) // 2 - 1]
        low, high = (tilt, high) if wins < ARENA_SHARE else (low, tilt)
    return tilt


TILT = _fit()


@cache
def _odds_at(quarters):
    return _odds(TILT, quarters / 4)


def margin(lead, draw):
    """For a uniform `draw`, so that two careers can be given the same luck."""
    return MARGINS[bisect(_odds_at(round(4 * lead)), draw)]


def true_chance(lead):
    return 1 - _odds_at(round(4 * lead))[len(MARGINS) // 2 - 1]


@dataclass
class Person:
    id: int
    truth: float
    form: Form = Form()  # noqa: RUF009
    meetings: list = field(default_factory=list)

    def ticket(self, waited):
        recent = [each for met in self.meetings[: pairing.RECENT_MATCHES] for each in met.opponents]
        return Waiting(self.form.skill, waited, (self.id,), (), recent)

    def take(self, verdict):
        form, step = self.form, verdict.step
        self.form = Form(
            form.skill + step.skill,
            form.doubt + step.doubt,
            form.points + step.points,
            form.played + 1,
        )
        met = Meeting(verdict.opponents, verdict.surplus, verdict.weight, step.skill)
        self.meetings = [met, *self.meetings[: verdicts.REMEMBERED - 1]]


def settled(id, truth, luck):
    """As after a hundred matches."""
    skill = luck.gauss(truth, 2.2)
    points = round(rating.FIRST_POINTS + rating.POINTS_A_SKILL * (skill - rating.FIRST_SKILL))
    return Person(id, truth, Form(skill, 2.3, max(0, points), 100))


def true_lead(four):
    return four[0].truth + four[2].truth - four[1].truth - four[3].truth


def play(four, by, duo=False, left=None):
    """Rates a match that seats 0 and 2 won `by` so much. Returns the chance that they had."""
    table = [
        Entrant(each.id, each.form, duo and seat % 2 == 0, seat == left, True, 0, each.meetings)
        for seat, each in enumerate(four)
    ]
    judged = verdicts.judge(table, [max(0, by), max(0, -by)], [int(by < 0)])
    for person, verdict in zip(four, judged, strict=True):
        person.take(verdict)
    return judged[0].chance


def seat_all(people):
    """Tables for a queue that nobody else joins."""
    waiting = {person.id: person for person in people}
    for waited in WAITS_TRIED:
        for table in list(pairing.by_skill(each.ticket(waited) for each in waiting.values())):
            yield [waiting.pop(player) for player in table]


def ladder(seed, players, rounds, at_random=False):
    """After each round, in which all play once: the people, and (ids, margin, chance) by match."""
    luck = random.Random(seed)
    people = [Person(id, luck.gauss(rating.FIRST_SKILL, SPREAD)) for id in range(1, players + 1)]
    for _ in range(rounds):
        matches = []
        for group in batched(luck.sample(people, players), QUEUE):
            for four in batched(group, 4) if at_random else seat_all(group):
                by = margin(true_lead(four), luck.random())
                matches.append(([each.id for each in four], by, play(four, by)))
        yield people, matches
