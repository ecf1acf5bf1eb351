"""A wave over 10,000 tickets, and the leaderboards among a million players.

uv run python tests/bench/ladder.py [--players N]

It runs in one process against a PostgreSQL of its own. `cpu_ms` adds that process's CPU time to the
database's, so it holds on a busy machine too.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import django

from chaikhana.services import embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.supervisor import supervising
from tests.bench import crowd
from tests.bench.running import report

TICKETS = 10_000
QUEUE = """
    INSERT INTO matchmaking_ticket
        (player_id, mode, joined_at, lapses_at, skill, played, recent, partner_id, ready)
    SELECT player_id, 'ranked', now() - random() * interval '30 s', now() + interval '1 hour',
        skill, played, ARRAY(SELECT player_id + 7 * n FROM generate_series(1, 6) AS n),
        CASE player_id %% 10 WHEN 1 THEN player_id + 1 WHEN 2 THEN player_id - 1 END, %s
    FROM matchmaking_standing ORDER BY player_id LIMIT %s
"""


@contextmanager
def database():
    with tempfile.TemporaryDirectory() as path:
        os.environ |= {"CHAIKHANA_DATA": path, "CHAIKHANA_SECRET_KEY": "only for benchmarks"}
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
        folder = DataFolder.at(Path(path))
        with folder.claimed(), supervising(folder.processes) as supervisor:
            embedded.start(supervisor, folder)
            django.setup()
            from django.conf import settings
            from django.core.management import call_command

            plain = "django.contrib.staticfiles.storage.StaticFilesStorage"
            settings.STORAGES["staticfiles"]["BACKEND"], settings.STATIC_ROOT = plain, None
            call_command("migrate", verbosity=0)
            yield


def timed(job, times=15, before=lambda: None):
    from django.db import connection

    def cpu():
        schedule = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
        return time.process_time() + int(schedule.split()[0]) / 1e9

    def counting(execute, *arguments):
        queries.append(1)
        return execute(*arguments)

    walls, cpus = [], []
    for _ in range(times):
        before()
        queries, began = [], (time.perf_counter(), cpu())
        with connection.execute_wrapper(counting):
            job()
        walls.append(1000 * (time.perf_counter() - began[0]))
        cpus.append(1000 * (cpu() - began[1]))
    figures = {"p50_ms": median(walls), "p95_ms": sorted(walls)[(95 * times - 1) // 100]}
    figures |= {"cpu_ms": median(cpus), "queries": len(queries)}
    return {name: round(figure, 1) for name, figure in figures.items()}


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


def pages(players):
    from django.test import Client

    from accounts.models import Player
    from matchmaking import boards, upkeep
    from matchmaking.models import Place
    from social.models import Friendship

    # In the thick of it, where the most players are level; and one of a duo.
    middle = Place.objects.filter(points__range=(995, 1005), partner__isnull=False).last().player
    others = Player.objects.exclude(pk=middle.pk).values_list("pk", flat=True)[: 50 * 200 : 50]
    Friendship.objects.bulk_create(
        Friendship(asker=middle, asked_id=other, accepted=True) for other in others
    )
    client, last = Client(headers={"host": "localhost"}), players // boards.PAGE_SIZE
    client.force_login(middle)

    def get(path):
        assert client.get(path).status_code == 200, path

    queries = ["", f"page={last // 2}", f"page={last}", "me=true", "q=c", "q=crowd_777", "q=zz"]
    queries += ["board=friends", "board=duos&me=true", "board=duos&q=crowd_7"]
    paths = [f"/leaderboard?{query}" for query in queries]
    for path in (*paths, "/api/v1/leaderboard?me=true", "/api/v1/me"):
        yield path, timed(lambda path=path: get(path))
    yield "tidy", timed(upkeep.tidy)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000)
    players = parser.parse_args().players
    with database():
        crowd.fill(players)
        for part in (pages(players), waves_of_tickets()):
            for name, row in part:
                report({name: row}, as_json=False)


if __name__ == "__main__":
    main()
