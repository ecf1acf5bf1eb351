"""Every page, call, desk list and task: on a new site, or among a million players.

uv run python tests/bench/everything.py [--players N]

With players, it also gives the pages of ladder.py and profiles.py, from the same database.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.bench import ladder, profiles
from tests.bench.ladder import database, timed
from tests.bench.running import report

READERS = ["player", "moderator", "organiser", "administrator", "renaming", None]
TIMES = 20


def routes():
    from tests.support.site import browser_of, furnish

    site = furnish()
    clients = [browser_of(site.people.get(who), headers={"host": "localhost"}) for who in READERS]
    for route, address in site.addresses().items():
        client = next((each for each in clients if each.get(address).status_code == 200), None)
        if client:
            statuses = set()

            def get(client=client, address=address, statuses=statuses):
                statuses.add(client.get(address).status_code)

            row = timed(get, TIMES)
            yield f"/{route}", row | ({} if statuses == {200} else {"statuses": sorted(statuses)})


def tasks():
    from django.conf import settings

    for name in settings.CELERY_BEAT_SCHEDULE:
        module, _, task = name.rpartition(".")
        yield name, timed(getattr(import_module(module), task).run, TIMES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=0)
    players = parser.parse_args().players
    with database():
        parts = [routes(), tasks()]
        if players:
            sample = profiles.fill(players, 5000)
            parts += [ladder.pages(players), profiles.figures(sample)]
        for part in parts:
            for name, row in part:
                report({name: row}, as_json=False)
                sys.stdout.flush()


if __name__ == "__main__":
    main()
