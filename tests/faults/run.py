"""The long fault run: `python -m tests.faults.run --faults 200 --seed 1`. See docs/faults.md."""

import argparse
import json
import os
import sys
import time
from pathlib import Path

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rest", type=float, default=2, help="mean seconds between two faults")
    parser.add_argument("--ranked-tables", type=int, default=2)
    parser.add_argument("--hurry", action="store_true", help="leave the last ranked matches")
    parser.add_argument("--log", type=Path, help="a file for all that the nodes logged")
    asked = parser.parse_args()
    if min(asked.faults, asked.ranked_tables) < 1:
        parser.error("it takes a fault and a ranked table at least")

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
    os.environ.setdefault("CHAIKHANA_SECRET_KEY", "only for tests")
    django.setup()
    from tests.faults import cluster, evening, faults, proxy

    if not proxy.NGINX:
        parser.error("nginx is not installed")
    with cluster.running() as nodes:
        if not nodes.has_volume:
            say("Mounting is not allowed here, so no disk is filled.")
        plan = faults.plan(asked.seed, asked.faults, rest_s=asked.rest, fills=nodes.has_volume)
        run = evening.Evening(
            nodes, plan, ranked_tables=asked.ranked_tables, hurry=asked.hurry, say=say
        )
        try:
            problems = run.play()
        finally:
            if asked.log:
                asked.log.write_text(nodes.log)
        print(json.dumps(run.figures() | {"problems": problems}, indent=2))
    return bool(problems)


def say(line):
    print(time.strftime("%H:%M:%S"), line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
