"""What a move costs on Chaikhana and on boardgame.io: the same work, alternating in one run."""

import argparse
import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from tests.bench.running import bare_postgres, cpu_seconds, report, rss_mib, served  # noqa: E402
from tests.bench.tables import as_program, start_tables  # noqa: E402
from tests.support.server import eventually, free_port  # noqa: E402


@contextmanager
def chaikhana(count):
    """Real rules, tokens and clocks. Only the pause between two rounds is taken out."""
    with served() as server:
        # A long clock, because a thousand tables take a while to seat.
        tables = start_tables([4] * count, as_program, pause_ms=0, clock={"draw": 90, "throw": 90})
        job = {"client": "./client.js", "port": server.port, "tables": tables}
        yield job, server.pids() | {"all": server.process.pid}


@contextmanager
def peer(count, database_url=""):
    port = free_port()
    env = os.environ | {"NODE_ENV": "production", "PORT": str(port), "DATABASE_URL": database_url}
    apart = {"env": env, "stdout": sys.stderr, "start_new_session": True}
    with subprocess.Popen(["node", "peer/server.js"], cwd=HERE, **apart) as node:
        try:
            eventually(lambda: accepts(port), 30)
            tables = [{"id": str(number)} for number in range(count)]
            yield {"client": "./peer/client.js", "port": port, "tables": tables}, {"web": node.pid}
        finally:
            node.kill()


@contextmanager
def peer_postgres(count):
    with bare_postgres() as (url, postgres), peer(count, url) as (job, pids):
        yield job, pids | {"postgres": postgres}


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def measure(contender, options):
    with contender(options.tables) as (job, pids):
        job |= {key: getattr(options, key) for key in ("pause_ms", "warmup", "seconds")}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(["node", "load.js"], cwd=HERE, **pipes) as load:
            json.dump(job, load.stdin)
            load.stdin.close()
            json.loads(load.stdout.readline())
            before = {name: cpu_seconds(pid) for name, pid in pids.items()}
            seen = json.loads(load.stdout.readline())
            spent = {name: cpu_seconds(pid) - before[name] for name, pid in pids.items()}
            roots = ["all"] if "all" in pids else list(pids)
            memory = sum(rss_mib(pids[name]) for name in roots)
    moves = seen["moves"]
    return {
        "cpu_us_per_move": 1e6 * sum(spent[name] for name in roots) / moves,
        "web_cpu_us_per_move": 1e6 * spent["web"] / moves,
        "postgres_cpu_us_per_move": 1e6 * spent.get("postgres", 0) / moves,
        "moves_per_s": moves / options.seconds,
        "p50_ms": seen["p50_ms"],
        "p99_ms": seen["p99_ms"],
        "bytes_per_move": seen["bytes"] / moves,
        "rss_mib": memory,
        "load_generator_cores": seen["load_generator_cores"],
    }


def main():
    contenders = {each.__name__: each for each in (chaikhana, peer, peer_postgres)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--pause-ms", type=float, default=0, help="the mean wait before a move")
    parser.add_argument("--warmup", type=float, default=3)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=contenders, default=list(contenders))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=HERE, check=True, stdout=sys.stderr)

    runs = {name: [] for name in options.only}
    for _ in range(options.runs):
        for name, results in runs.items():
            results.append(measure(contenders[name], options))
    medians = {
        name: {key: round(median(run[key] for run in results), 2) for key in results[0]}
        for name, results in runs.items()
    }
    report(medians, options.json)


if __name__ == "__main__":
    main()
