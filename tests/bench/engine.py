"""The engine alone: replayed moves a second on one core or, with --soak, a long checked playout."""

import argparse
import logging
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tqdm import tqdm

from games.rules import RULES
from tests.bench.running import report
from tests.support import playouts
from tests.support.invariants import play_checked, ways_to_play

REPLAYED_MOVES = 20_000


def replay_speed(rules):
    """Logs of bot play, folded as `verify` and the server fold them, with cold caches."""
    way, logs = {"rules": rules, "seats": RULES[rules].seat_counts[0]}, []
    with ProcessPoolExecutor(1) as elsewhere:
        while sum(map(len, logs)) < REPLAYED_MOVES:
            logs.append(elsewhere.submit(bots_log, way, len(logs)).result())
    began = time.process_time()
    for seed, log in enumerate(logs):
        at = playouts.sitting(seed, **way)
        for entry in log:
            at.apply(entry)
    return {"moves_per_s": round(sum(map(len, logs)) / (time.process_time() - began))}


def bots_log(way, seed):
    return playouts.play_out(playouts.sitting(seed, **way), seed, wildness=0)


def endings(ways, seed):
    """Even seeds are played by bots, and odd ones with a quarter of the moves at random."""
    way, players = ways[seed // 2 % len(ways)], ("bots", "random")[seed % 2]
    checks = {"every": 200, "events": seed % 20 < 2}
    try:
        sheet = play_checked(way, seed, 0.25 * (seed % 2), **checks).match.sheet
    except Exception:
        logging.exception("Seed %s fails with %s.", seed, way)
        return Counter(failed=1)
    return Counter((players, way["seats"], line["ending"] == "void") for line in sheet)


def soak(rules, matches):
    with ProcessPoolExecutor() as pool:
        play = partial(endings, list(ways_to_play(rules)))
        results = pool.map(play, range(matches), chunksize=20)
        seen = sum(tqdm(results, total=matches, mininterval=10, leave=False), Counter())
    shares = {"failed": seen.pop("failed", 0)}
    for who, seats in sorted({key[:2] for key in seen}):
        void, rounds = seen[who, seats, True], seen[who, seats, True] + seen[who, seats, False]
        shares[f"void_percent_{who}_{seats}_seats"] = round(100 * void / rounds, 1)
    return {"matches": matches, "rounds": seen.total(), **shares}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(RULES))
    parser.add_argument("--soak", type=int, metavar="MATCHES")
    options = parser.parse_args()
    for rules in options.rules:
        row = soak(rules, options.soak) if options.soak else replay_speed(rules)
        report({rules: row}, as_json=False)


if __name__ == "__main__":
    main()
