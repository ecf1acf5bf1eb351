"""Every page, call, desk list, task and command: on a new site, and among a million players.

uv run python tests/bench/everything.py [--data DIR] [--parts PART ...] [--only REGEX] [--json]

The large database is filled once in DIR, and kept there for later runs. Pages, calls and tasks run
in this process, with no network; what they write is rolled back, so its commit is not timed.
"""

import argparse
import json
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.bench import community
from tests.bench.timing import database

PARTS = ["pages", "tasks", "commands"]
SIZES = ["empty", "full"]
LIMIT_MS = 50


def measure(size, asked):
    with database(asked.data if size == "full" else None) as folder:
        from accounts.models import Player
        from chaikhana import upgrade

        upgrade.collect_static()
        if size == "full" and not Player.objects.exists():
            community.fill(asked.players)
        with community.playing():
            figures = {"counts": community.counts()}
            note(size, "counts", figures["counts"])
            for part in asked.parts:
                figures[part] = {}
                for name, job in import_module(f"tests.bench.everything_{part}").jobs(folder):
                    if re.search(asked.only, name):
                        figures[part][name] = job()
                        note(size, name, figures[part][name])
        return figures


def note(size, name, row):
    print(f"{size}: {name}:", *(f"{key} {value}" for key, value in row.items()), file=sys.stderr)


def summary(figures):
    """A password is slow to check on purpose, so the addresses that take one stand apart."""
    found = {size: {"counts": each["counts"]} for size, each in figures.items()}
    for size, each in figures.items():
        rows = each.get("pages", {}).items()
        if p95s := {name: row["p95_ms"] for name, row in rows if "password" not in row}:
            found[size] |= {
                "addresses": len(p95s),
                "middle_p95_ms": sorted(p95s.values())[len(p95s) // 2],
                "timed_as_refusals": [name for name, row in rows if row.get("status", 0) >= 400],
                "over_50_ms": {name: ms for name, ms in p95s.items() if ms >= LIMIT_MS},
            }
    if len(figures) == len(SIZES):
        found["more_queries_when_full"] = {
            name: [row["queries"], full]
            for part in ("pages", "tasks")
            for name, row in figures["empty"].get(part, {}).items()
            if (full := figures["full"][part][name]["queries"]) > row["queries"]
        }
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, metavar="DIR")
    parser.add_argument("--players", type=int, default=1_000_000, help="to fill DIR with")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["pages", "tasks"])
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--json", action="store_true", help="all the figures, after the summary")
    asked = parser.parse_args()
    # A process for each, since Django is set up only once.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        figures = {size: processes.submit(measure, size, asked).result() for size in asked.sizes}
    found = {"summary": summary(figures)}
    print(json.dumps(found | figures) if asked.json else json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
