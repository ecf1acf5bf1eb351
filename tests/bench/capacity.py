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
from functools import partial
from itertools import batched
from pathlib import Path
from statistics import median, quantiles

import httpx

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from tests.bench.running import cpu_seconds, pss_mib, report, served  # noqa: E402
from tests.bench.tables import as_browser, start_tables  # noqa: E402
from tests.support.server import Server, eventually  # noqa: E402

# A process may be allowed no more than 20,000 files.
GENERATORS = 2
AT_ONCE = 250
# A long clock, because thousands of tables take a while to seat.
PATIENT, BRISK = {"draw": 300, "throw": 300}, {"draw": 5, "throw": 5}
LATENESS = """
    SELECT id, fired.number, began_ms + fired.since_began - armed.due_ms
    FROM tables_table JOIN tables_logentry fired ON fired.table_id = id AND fired.actor = %s
    JOIN tables_logentry armed ON armed.table_id = id AND armed.number = fired.number - 1
    WHERE id = ANY(%s)
"""


class Crowd:
    def __init__(self, generators, ports, options):
        self.generators, self.ports, self.options = generators, ports, options
        self.live, self.turned_away = deque(), 0

    def order(self, order, tables=(), **given):
        """Each generator is given its share of the tables, and answers."""
        for number, node in enumerate(self.generators):
            share = [each for each in tables if each["people"][0] // 4 % GENERATORS == number]
            line = json.dumps({"order": order, "tables": share, **given})
            print(line, file=node.stdin, flush=True)
        return [json.loads(node.stdout.readline()) for node in self.generators]

    def start(self, sizes, clock):
        from games.tables.seating import Draining

        try:
            return start_tables(sizes, as_browser, clock=clock)
        except Draining:
            self.turned_away += len(sizes)
            return []

    def seat(self, tables):
        self.live += tables
        self.order("seat", tables, ports=self.ports, pause_ms=self.options.pause_ms)

    def fill(self, sizes):
        for some in batched(sizes, AT_ONCE):
            self.seat(eventually(partial(self.start, some, PATIENT)))

    def with_bots(self):
        return {table["id"]: table for table in self.live if len(table["people"]) < 4}

    def ended(self):
        """People here never finish a round, but bots do."""
        from games.tables.models import Result

        tables = self.with_bots()
        return [tables[pk] for pk in Result.objects.in_bulk(tables)]

    def replace(self, table):
        """Its players quit, if as many others may sit down."""
        from games.tables import steering

        if fresh := self.start([len(table["people"])], PATIENT):
            self.live.remove(table)
            self.order("leave", [table])
            for player_id in table["people"]:
                steering.remove(player_id)
            self.seat(fresh)
        return len(fresh)


def lateness(actor, table_ids):
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(LATENESS, [actor, list(table_ids)])
        return {(table, number): ms for table, number, ms in cursor}


def steady(crowd, servers, options):
    from games.tables.seating import in_play

    def spent():
        return sum(cpu_seconds(server.process.pid) for server in servers)

    crowd.order("measure")
    began, cpu = time.monotonic(), spent()
    silent, late, memory, webs, replaced = deque(maxlen=40), {}, [], [], 0
    visitor, pages = httpx.Client(base_url=servers[0].url, timeout=60), []
    starts_a_second, ended = options.tables / options.match_seconds, []
    for second in range(options.seconds):
        due = int((second + 1) * starts_a_second) - int(second * starts_a_second)
        for nth in range(due):
            time.sleep(max(0, began + second + nth / due - time.monotonic()))
            replaced += crowd.replace(ended.pop() if ended else crowd.live[0])
        time.sleep(max(0, began + second + 1 - time.monotonic()))
        if second % 10 == 0:
            pages.append(visitor.get("/").raise_for_status().elapsed.total_seconds())
        if second % 5 == 0:
            ended = crowd.ended()
            # Nobody comes to these, so that there are timeouts to time.
            silent += [table["id"] for table in crowd.start([4], BRISK)]
            late |= lateness("clock", silent)
        if (second + 1) % (options.seconds // 5) == 0:
            memory.append(round(sum(pss_mib(server.process.pid) for server in servers)))
            webs.append(round(sum(pss_mib(server.pid_of("web")) for server in servers)))
    seen, seconds = crowd.order("measure"), time.monotonic() - began
    latencies = [ms for each in seen for ms in each["latencies"]]
    cores, percentiles = (spent() - cpu) / seconds, quantiles(latencies, n=100)
    bots_late = list(lateness("bot", crowd.with_bots()).values())
    return {
        "moves_per_s": round(len(latencies) / seconds),
        "p50_ms": round(percentiles[49], 1),
        "p99_ms": round(percentiles[98], 1),
        "slowest_ms": round(max(latencies)),
        "players_own_delay_p99_ms": round(max(each["delay_ms"] for each in seen), 1),
        "home_page_p50_ms": round(1000 * median(pages)),
        "timeouts": len(late),
        "latest_timeout_ms": max(late.values(), default=None),
        "bots_late_p50_ms": median(bots_late) if bots_late else None,
        "matches_replaced": replaced,
        "live_at_the_end": in_play().count(),
        "turned_away": crowd.turned_away,
        "cores": round(cores, 2),
        "pss_mib": memory,
        "web_pss_mib": webs,
    }


def restart(crowd, server):
    def cut_off():
        return sum(crowd.order("cutOff"))

    began = time.monotonic()
    os.kill(server.pid_of("web"), signal.SIGTERM)
    most = eventually(cut_off)
    while left := cut_off():
        most = max(most, left)
        assert time.monotonic() - began < 300, f"{left} sockets never came back"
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
    parser.add_argument("--match-seconds", type=int, default=1500)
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
        shared["CHAIKHANA_SECRET_KEY"] = first.folder.secret_key()
        for _ in range(options.webs - 1):
            another = Server(env=shared, start_new_session=True)
            another.command += ["--role", "web"]
            servers.append(stack.enter_context(another))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        generators = [
            stack.enter_context(subprocess.Popen(["node", "capacity.js"], cwd=HERE, **pipes))
            for _ in range(GENERATORS)
        ]
        crowd = Crowd(generators, [server.port for server in servers], options)
        share = options.bots / options.tables
        crowd.fill(1 if int((n + 1) * share) > int(n * share) else 4 for n in range(options.tables))
        crowd.order("begin")
        time.sleep(4 * options.pause_ms / 1000)
        report({"steady": steady(crowd, servers, options)}, options.json)
        if options.restart:
            report({"restart": restart(crowd, first)}, options.json)


if __name__ == "__main__":
    main()
