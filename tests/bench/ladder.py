"""A wave over 10,000 tickets.

uv run python tests/bench/ladder.py [--players N]
"""

import argparse
import random
import sys
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.bench import crowd
from tests.bench.running import report
from tests.bench.timing import database, timed

TICKETS = 10_000
QUEUE = """
    INSERT INTO matchmaking_ticket
        (player_id, mode, joined_at, lapses_at, skill, played, recent, partner_id, ready)
    SELECT player_id, 'ranked', now() - random() * interval '30 s', now() + interval '1 hour',
        skill, played, ARRAY(SELECT player_id + 7 * n FROM generate_series(1, 6) AS n),
        CASE player_id %% 10 WHEN 1 THEN player_id + 1 WHEN 2 THEN player_id - 1 END, %s
    FROM matchmaking_standing ORDER BY player_id LIMIT %s
"""


def waves_of_tickets():
    from django.db import connection

    from games.tables.models import Seat
    from matchmaking import pairing, waves
    from tests.bench.ladder_waits import arrivals

    def refill(ready):
        Seat.objects.filter(live=True).update(live=False)
        with connection.cursor() as cursor:
            cursor.execute("TRUNCATE matchmaking_ticket")
            cursor.execute(QUEUE, [ready, TICKETS])
            cursor.execute("ANALYZE matchmaking_ticket")

    luck = random.Random(1)
    tickets = [
        each._replace(waited=luck.uniform(0, 30), recent=luck.sample(range(2 * TICKETS), 6))
        for each in islice(arrivals(luck), TICKETS)
    ]
    yield "pairing every one of 10,000 tickets", timed(lambda: list(pairing.by_skill(tickets)), 7)
    yield "a wave over 10,000, to 25 ready checks", timed(waves.run, 7, lambda: refill(False))
    yield "the same, also starting 25 tables", timed(waves.run, 7, lambda: refill(True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=12_000)
    players = parser.parse_args().players
    with database():
        crowd.fill(players)
        for name, row in waves_of_tickets():
            report({name: row}, as_json=False)


if __name__ == "__main__":
    main()
