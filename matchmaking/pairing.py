"""Who sits with whom: pure functions from the waiting tickets to tables, in seat order."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from itertools import batched
from typing import NamedTuple

from games.bots import REGULAR

SEATS = 4
BOTS_AFTER_S = 3

# The widest gap in skill at one table. Newcomers' true skills spread by about 8 either way.
FIRST_WINDOW = 3.0
WIDENING_A_SECOND = 0.4
ANYONE_AFTER_S = 60


class Waiting(NamedTuple):
    player: int
    skill: float
    waited: float


# A player, or a bot's level. Seats 0 and 2 are partners.
type Seating = list[int | str]


def window(waited: float) -> float:
    return math.inf if waited >= ANYONE_AFTER_S else FIRST_WINDOW + WIDENING_A_SECOND * waited


def by_skill(tickets: Iterable[Waiting]) -> list[Seating]:
    """Each ticket, oldest first, takes its three nearest in skill if its own window spans them."""
    line = sorted(tickets, key=_place)
    tables: list[Seating] = []
    for ticket in sorted(line, key=_age):
        at = bisect_left(line, _place(ticket), key=_place)
        if len(line) < SEATS or at == len(line) or line[at] is not ticket:
            continue
        firsts = range(max(0, at - SEATS + 1), min(at, len(line) - SEATS) + 1)
        spread, first = min((line[i + SEATS - 1].skill - line[i].skill, i) for i in firsts)
        if spread <= window(ticket.waited):
            weakest, weak, strong, strongest = line[first : first + SEATS]
            # No other split of four is more even than the two ends against the middle.
            tables.append([weakest.player, weak.player, strongest.player, strong.player])
            del line[first : first + SEATS]
    return tables


def as_they_come(tickets: Iterable[Waiting], seats: int) -> list[Seating]:
    """Tables in order of arrival. Bots join the rest once one of them has waited long enough."""
    return [
        [*(ticket.player for ticket in group), *[REGULAR] * (seats - len(group))]
        for group in batched(sorted(tickets, key=_age), seats)
        if len(group) == seats or group[0].waited >= BOTS_AFTER_S
    ]


def _age(ticket: Waiting) -> tuple[float, int]:
    return -ticket.waited, ticket.player


def _place(ticket: Waiting) -> tuple[float, float, int]:
    return ticket.skill, -ticket.waited, ticket.player
