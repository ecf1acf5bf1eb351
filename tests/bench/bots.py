"""The expert's time to decide, and what reviews say of each level over many matches."""

import argparse
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles, stdev

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from games.bots import EXPERT, LEVELS, arena, move_in
from tests.bench.running import report
from tests.support.reviews import reviewed_match

GAMES = {"erbil": {}, "konkan": {}, "hand": {}, "chinchon": {}, "conquian": {"wins": 5}}
TIMED_DECISIONS = 3000


def decision_ms(rules):
    taken = []

    def timed(match):
        began = time.process_time()
        move = move_in(match, EXPERT)
        taken.append(1000 * (time.process_time() - began))
        return move

    while len(taken) < TIMED_DECISIONS:
        arena.play(rules, [timed, timed], "timing", 2 * len(taken))
    return {"mean_ms": round(fmean(taken), 2), "p99_ms": round(quantiles(taken, n=100)[-1], 2)}


def reviewed(key, seats, seed):
    levels = [LEVELS[(seed + seat) % len(LEVELS)] for seat in range(seats)]
    reviews = reviewed_match(levels, seed, rules=key, options=GAMES[key])[1]
    return [
        (level, each.luck.deal + each.luck.jokers + each.luck.draws, each.score)
        for level, each in zip(levels, reviews, strict=True)
    ]


def by_level(key, seats, matches):
    seen = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for match in pool.map(partial(reviewed, key, seats), range(matches)):
            for level, *figures in match:
                seen[level].append(figures)
    for level in LEVELS:
        luck, scores = zip(*seen[level], strict=True)
        margin = arena.Z_95 * stdev(luck) / len(luck) ** 0.5
        yield (
            level,
            {"luck": f"{fmean(luck):+.2f} ± {margin:.2f}", "score": round(fmean(scores), 1)},
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=90)
    matches = parser.parse_args().matches
    for key, options in GAMES.items():
        rules = arena.usual_table(key, options)
        report({key: decision_ms(rules)}, as_json=False)
        for level, row in by_level(key, rules.seats, matches):
            report({f"{key}, {level}": row}, as_json=False)


if __name__ == "__main__":
    main()
