"""Thousands of live tables on one machine, while matches end and begin; then a restart."""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections import deque
from contextlib import ExitStack
from itertools import count
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from tests.bench.running import cpu_seconds, pss_mib, report, served  # noqa: E402
from tests.support.server import Server, eventually  # noqa: E402

MATCH_S = 1500
# A long clock, because thousands of tables take a while to seat.
PATIENT, BRISK = {"draw": 300, "throw": 300}, {"draw": 5, "throw": 5}
LATENESS = """
    SELECT id, fired.number, began_ms + fired.since_began - armed.due_ms
    FROM tables_table JOIN tables_logentry fired ON fired.table_id = id AND fired.actor = 'clock'
    JOIN tables_logentry armed ON armed.table_id = id AND armed.number = fired.number - 1
    WHERE id = ANY(%s)
"""


class Crowd:
    def __init__(self, node, ports, options):
        self.node, self.ports, self.options = node, ports, options
        self.numbers, self.live, self.turned_away = count(), deque(), 0

    def order(self, order, **given):
        print(json.dumps({"order": order, **given}), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def start(self, people, clock):
        from accounts import tokens
        from accounts.models import Player
        from games.tables.seating import Draining, start_table

        names = [f"Player {next(self.numbers)}" for _ in range(people)]
        players = Player.objects.bulk_create(Player(name=name, key=name) for name in names)
        while True:
            try:
                seated = [*players, *["expert"] * (4 - people)]
                table = start_table(mode="quick", rules="quick", players=seated, clock=clock)
                break
            except Draining:
                self.turned_away += 1
                time.sleep(1)
        self.last = players
        return {"id": table.id, "people": people, "tokens": list(map(tokens.issue, players))}

    def seat(self, sizes):
        tables = []
        for people in sizes:
            tables.append(self.start(people, PATIENT))
            self.live.append((tables[-1]["id"], self.last))
        self.order("seat", tables=tables, ports=self.ports, pause_ms=self.options.pause_ms)

    def replace(self, number):
        """The oldest tables' players quit, and as many others sit down."""
        from games.tables import steering

        oldest = [self.live.popleft() for _ in range(number)]
        self.order("leave", ids=[table for table, _ in oldest])
        for _, players in oldest:
            for player in players:
                steering.remove(player.pk)
        self.seat(len(players) for _, players in oldest)


def steady(crowd, servers, options):
    from django.db import connection

    def spent():
        return sum(cpu_seconds(server.process.pid) for server in servers)

    crowd.order("measure")
    began, cpu = time.monotonic(), spent()
    silent, late, memory, replaced = deque(maxlen=40), {}, [], 0
    for second in range(options.seconds):
        time.sleep(max(0, began + second + 1 - time.monotonic()))
        due = (second + 1) * options.tables // MATCH_S
        crowd.replace(due - replaced)
        replaced = due
        if second % 5 == 0:
            # Nobody comes to these, so that there are timeouts to time.
            silent.append(crowd.start(4, BRISK)["id"])
            with connection.cursor() as cursor:
                cursor.execute(LATENESS, [list(silent)])
                late |= {(table, number): ms for table, number, ms in cursor}
        if (second + 1) % (options.seconds // 5) == 0:
            memory.append(round(sum(pss_mib(server.process.pid) for server in servers)))
    seen, seconds = crowd.order("measure"), time.monotonic() - began
    return {
        "moves_per_s": round(seen["moves"] / seconds),
        "p50_ms": round(seen["p50_ms"], 1),
        "p99_ms": round(seen["p99_ms"], 1),
        "timeouts": len(late),
        "latest_timeout_ms": max(late.values(), default=None),
        "matches_replaced": replaced,
        "turned_away": crowd.turned_away,
        "cores": round((spent() - cpu) / seconds, 2),
        "pss_mib": memory,
    }


def restart(crowd, server):
    began = time.monotonic()
    os.kill(server.pid_of("web"), signal.SIGTERM)
    most = eventually(lambda: crowd.order("cutOff"))
    while cut_off := crowd.order("cutOff"):
        most = max(most, cut_off)
        assert time.monotonic() - began < 300, f"{cut_off} sockets never came back"
        time.sleep(0.2)
    return {"sockets": most, "seconds": round(time.monotonic() - began, 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5000)
    parser.add_argument(
        "--bots", type=int, default=0, help="of those, one person and three experts"
    )
    parser.add_argument("--webs", type=int, default=1, help="each table's seats are spread on them")
    parser.add_argument("--pause-ms", type=float, default=3000, help="the mean wait before a move")
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--restart", action="store_true", help="then restart one web process")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=HERE, check=True, stdout=sys.stderr)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with ExitStack() as stack:
        servers = [first := stack.enter_context(served())]
        shared = {"DATABASE_URL": first.folder.database_url, "REDIS_URL": first.folder.redis_url}
        for _ in range(options.webs - 1):
            another = Server(env=shared)
            another.command += ["--role", "web"]
            servers.append(stack.enter_context(another))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        node = stack.enter_context(subprocess.Popen(["node", "capacity.js"], cwd=HERE, **pipes))
        crowd = Crowd(node, [server.port for server in servers], options)
        share = options.bots / options.tables
        crowd.seat(1 if int((n + 1) * share) > int(n * share) else 4 for n in range(options.tables))
        time.sleep(2 * options.pause_ms / 1000)
        report({"steady": steady(crowd, servers, options)}, options.json)
        if options.restart:
            report({"restart": restart(crowd, first)}, options.json)


if __name__ == "__main__":
    main()
