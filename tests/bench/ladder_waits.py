"""Waits and evenness, from the real pairing run in waves."""

import random
from itertools import count, islice
from statistics import mean, median, quantiles

from matchmaking import pairing, rating
from matchmaking.pairing import Waiting
from tests.bench import ladder_world as world

WAVE_S = 0.5
# A fifth of players queue as duos.
DUO_TICKETS = 1 / 9


def arrivals(luck):
    """Tickets without end, each with its people. A duo's two are within a level of each other."""
    for id in count(1, 2):
        one = world.settled(id, luck.gauss(rating.FIRST_SKILL, world.SPREAD), luck)
        if luck.random() < DUO_TICKETS:
            other = world.settled(id + 1, luck.gauss(one.truth, world.SPREAD / 2), luck)
            yield Waiting(rating.duo_strength(one.form, other.form) / 2, 0, (id, id + 1))
        else:
            yield Waiting(one.form.skill, 0, (id,))


def simulate(seed, seconds, held=0, a_minute=0):
    """A queue that is topped up to `held` players, or that they join at random at some rate."""
    luck = random.Random(seed)
    coming, queue, waits, chances = arrivals(luck), {}, [], []
    due, size, possible_since, longest_stall = 0, 0, None, 0
    for wave in range(int(seconds / WAVE_S)):
        now = wave * WAVE_S
        while size < held or (a_minute and due <= now):
            ticket = next(coming)
            queue[ticket.players[0]], size = (ticket, now), size + len(ticket.players)
            due += a_minute and luck.expovariate(a_minute / 60) * len(ticket.players)
        if size >= 4 and possible_since is None:
            possible_since = now
        tickets = [ticket._replace(waited=now - since) for ticket, since in queue.values()]
        for table in islice(pairing.by_skill(tickets), pairing.MOST_TABLES):
            lead = 0
            for seat, player in enumerate(table):
                if player in queue:
                    ticket, since = queue.pop(player)
                    lead += (-1) ** seat * ticket.skill * len(ticket.players)
                    waits += [now - since + WAVE_S] * len(ticket.players)
            chances.append(rating.chance(lead, 4 * 2.3**2))
            longest_stall = max(longest_stall, now - (possible_since or now))
            size, possible_since = size - 4, None
    return {
        "tables": len(chances),
        "median_s": median(waits),
        "p95_s": quantiles(waits, n=20)[-1],
        "longest_s": max(waits + [seconds - since for _, since in queue.values()]),
        "longest_with_four_and_no_table_s": longest_stall,
        "within_45_to_55": round(mean(abs(each - 0.5) <= 0.05 for each in chances), 3),
    }
