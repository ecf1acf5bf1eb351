"""Who sits with whom: pure functions from the waiting tickets to tables, in seat order."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from games.bots import REGULAR

BOTS_AFTER_S = 3
# For each queue in one wave, which shares its worker with the clocks.
MOST_TABLES = 25

# The widest gap in skill from the oldest ticket at a table to any other, and between the sides'
# summed skills. A lead of 2 is a chance of 54%.
FIRST_WINDOW, WIDENING_A_SECOND = 3.0, 0.3
FIRST_LEAD, LEAD_A_SECOND = 2.0, 0.05
ANYONE_AFTER_S = 60
# How long a ticket waits for a table without each of these.
RECENT_AFTER_S, STRANGERS_AFTER_S, BLOCKED_AFTER_S = 10, 15, 70
# The opponents of this many of a player's latest matches are recent.
RECENT_MATCHES = 3
# How many of a ticket's nearest in skill are tried.
NEAREST = 6


class Waiting(NamedTuple):
    """A player alone, or a duo."""

    # A duo's is half of `rating.duo_strength`.
    skill: float
    waited: float
    players: tuple[int, ...]
    blocked: Collection[int] = ()
    recent: Collection[int] = ()


# A player, or a bot's level. Seats 0 and 2 are partners.
type Seating = list[int | str]
type Side = Sequence[Waiting]


def window(waited: float) -> float:
    return math.inf if waited >= ANYONE_AFTER_S else FIRST_WINDOW + WIDENING_A_SECOND * waited


def widest_lead(waited: float) -> float:
    return math.inf if waited >= ANYONE_AFTER_S else FIRST_LEAD + LEAD_A_SECOND * waited


def by_skill(tickets: Iterable[Waiting]) -> Iterator[Seating]:
    """Each ticket, oldest first, takes the nearest table that its own wait allows."""
    line = sorted(tickets, key=_place)
    solos, duos = (_Line([each for each in line if len(each.players) == n]) for n in (1, 2))
    seated: set[int] = set()
    for ticket in sorted(line, key=_age):
        if ticket.players[0] in seated or not (sides := _table_for(ticket, solos, duos)):
            continue
        for each in (*sides[0], *sides[1]):
            (solos if len(each.players) == 1 else duos).remove(each)
        (a, c), (b, d) = ([player for each in side for player in each.players] for side in sides)
        seated.update((a, b, c, d))
        yield [a, b, c, d]


def as_they_come(tickets: Iterable[Waiting], seats: int) -> Iterator[Seating]:
    """Tables in order of arrival. Bots join the rest once one of them has waited long enough."""
    groups: list[list[Waiting]] = []
    for ticket in sorted(tickets, key=_age):
        group = next((each for each in groups if _may_meet([*each, ticket], _BLOCKS)), None)
        if group is None:
            groups.append(group := [])
        group.append(ticket)
        if len(group) == seats:
            groups.remove(group)
            yield [each.players[0] for each in group]
    for group in groups:
        if group[0].waited >= BOTS_AFTER_S:
            yield [*(each.players[0] for each in group), *[REGULAR] * (seats - len(group))]


# Whom a table keeps apart.
_NOBODY, _BLOCKS, _RECENT_TOO = range(3)


class _Line:
    """The tickets of one size that are still unseated, by skill."""

    def __init__(self, tickets: list[Waiting]) -> None:
        self.tickets, self.places = tickets, [_place(each) for each in tickets]

    def remove(self, ticket: Waiting) -> None:
        at = bisect_left(self.places, _place(ticket))
        del self.tickets[at], self.places[at]

    def near(self, ticket: Waiting, apart: int) -> Iterator[Waiting]:
        """Those in its window whom it may meet, nearest first."""
        line, skill, reach = self.tickets, ticket.skill, window(ticket.waited)
        above = bisect_left(self.places, _place(ticket))
        below, found = above - 1, 0
        while found < NEAREST and (below >= 0 or above < len(line)):
            up = line[above].skill - skill if above < len(line) else math.inf
            down = skill - line[below].skill if below >= 0 else math.inf
            if min(up, down) > reach:
                return
            if down <= up:
                other, below = line[below], below - 1
            else:
                other, above = line[above], above + 1
            if other is not ticket and _may_meet((ticket, other), apart):
                found += 1
                yield other


def _table_for(ticket: Waiting, solos: _Line, duos: _Line) -> tuple[Side, Side] | None:
    """The first that will do, keeping as many apart as the queue allows."""
    waited, lead = ticket.waited, widest_lead(ticket.waited)
    for apart, after in ((_RECENT_TOO, 0), (_BLOCKS, RECENT_AFTER_S), (_NOBODY, BLOCKED_AFTER_S)):
        if waited < after:
            break
        for ours, theirs in _tables(ticket, solos, duos, apart):
            is_even = abs(_strength(ours) - _strength(theirs)) <= lead
            if is_even and _may_meet((*ours, *theirs), apart):
                return ours, theirs
    return None


def _tables(ticket: Waiting, solos: _Line, duos: _Line, apart: int) -> Iterator[tuple[Side, Side]]:
    if len(ticket.players) == 2:
        for duo in duos.near(ticket, apart):
            yield [ticket], [duo]
        if ticket.waited >= STRANGERS_AFTER_S:
            for pair in combinations(solos.near(ticket, apart), 2):
                yield [ticket], pair
        return
    nearer: list[Waiting] = []
    for farthest in solos.near(ticket, apart):
        for pair in combinations(nearer, 2):
            weakest, weak, strong, strongest = sorted((ticket, farthest, *pair), key=_place)
            # No other split of four is more even than the two ends against the middle.
            yield (weakest, strongest), (weak, strong)
        nearer.append(farthest)
    if ticket.waited >= ANYONE_AFTER_S:
        for duo in duos.near(ticket, apart):
            for other in nearer:
                yield (ticket, other), [duo]


def _may_meet(tickets: Sequence[Waiting], apart: int) -> bool:
    """Blocks are given on both sides; one side's memory of an opponent is enough."""
    if apart == _NOBODY:
        return True
    for one in tickets:
        for other in tickets:
            if one is not other:
                for player in other.players:
                    if player in one.blocked or (apart == _RECENT_TOO and player in one.recent):
                        return False
    return True


def _strength(side: Side) -> float:
    return side[0].skill + side[-1].skill


def _age(ticket: Waiting) -> tuple[float, int]:
    return -ticket.waited, ticket.players[0]


def _place(ticket: Waiting) -> tuple[float, float, int]:
    return ticket.skill, -ticket.waited, ticket.players[0]
