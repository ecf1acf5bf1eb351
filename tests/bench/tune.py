"""Tune an expert's weights by self-play, and print better ones.

Each trial nudges all the weights at random, and plays that and its opposite on the same mirrored
deals, so that luck cancels. A generation then moves each weight the way that did better.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from games.bots import EXPERT, REGULAR, arena, move_in, strategy
from games.engine.rules import Standing
from games.rules import find

# A weight at or near zero is nudged as if it were this large.
LEAST_SCALE = 0.05
# The part of a nudge that a weight moves by, for each standard error in its favour.
PACE = 0.3


def table(given):
    options = json.loads(given.options)
    if given.seats is None:
        return arena.usual_table(given.rules, options)
    return find(given.rules, given.seats, options)


def expert_with(weights, match):
    round, rules = match.round, match.rules
    return strategy(rules).options(rules, match.view(round.turn), round.past, weights)[0].move


def mirrored(given, job):
    """The candidate's share of the wins, and its lead in the totals, on one pair of matches."""
    (weights, deals), rules = job, table(given)
    rival = given.against[deals % len(given.against)]
    bots = [partial(expert_with, weights), partial(move_in, level=rival)]
    sides = range(len(set(rules.sides)))
    high_wins = 0 in rules.winners(Standing([int(side == 0) for side in sides]))
    wins, leads = [], []
    for number in (2 * deals, 2 * deals + 1):
        match, winner = arena.play(rules, bots, f"tune {given.seed}", number)
        totals = match.standing.totals
        lead = fmean(totals[number % 2 :: 2]) - fmean(totals[1 - number % 2 :: 2])
        wins.append(0.5 if winner is None else 1 - winner)
        leads.append(lead if high_wins else -lead)
    return fmean(wins), fmean(leads)


def gains(results, others):
    """By pair of matches, how much better: wins and leads count alike, each by its own spread."""
    columns = []
    for part in (0, 1):
        apart = [one[part] - other[part] for one, other in zip(results, others, strict=True)]
        spread = sqrt(sum(each**2 for each in apart)) or 1
        columns.append([each / spread for each in apart])
    return [win + lead for win, lead in zip(*columns, strict=True)]


def generation(play, weights, nudges, deals, chance):
    def moved(by):
        return weights._replace(**{n: getattr(weights, n) + by[n] * nudges[n] for n in nudges})

    trials = [{name: chance.choice((-1, 1)) for name in nudges} for _ in deals]
    opposites = [{name: -sign for name, sign in trial.items()} for trial in trials]
    one, other = (play(zip(map(moved, each), deals, strict=True)) for each in (trials, opposites))
    gained = gains(one, other)
    error = sqrt(sum(gain**2 for gain in gained)) or 1
    favour = {
        name: sum(gain * trial[name] for gain, trial in zip(gained, trials, strict=True)) / error
        for name in nudges
    }
    return moved({name: PACE * favour[name] for name in nudges}), one + other


def summary(results, sign=""):
    wins, leads = (
        (fmean(column), arena.Z_95 * stdev(column) / sqrt(len(column)))
        for column in zip(*results, strict=True)
    )
    return f"wins {wins[0]:{sign}.1%} ± {wins[1]:.1%}, lead {leads[0]:{sign}.2f} ± {leads[1]:.2f}"


def compare(play, weights, candidates, deals):
    base = play((weights, each) for each in deals)
    print(f"as it is: {summary(base)}", flush=True)
    for label, candidate in candidates.items():
        results = play((candidate, each) for each in deals)
        apart = [(a[0] - b[0], a[1] - b[1]) for a, b in zip(results, base, strict=True)]
        print(f"{label}: {summary(apart, '+')}", flush=True)


def changed(weights, text):
    pairs = (each.split("=") for each in text.split(","))
    return weights._replace(**{name: float(value) for name, value in pairs})


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rules")
    add("--seats", type=int)
    add("--options", default="{}", metavar="JSON")
    add("--seed", type=int, default=0, help="its deals are never those of an arena's seed")
    add("--jobs", type=int, default=1)
    add("--against", nargs="+", choices=(REGULAR, EXPERT), default=[REGULAR])
    add("--generations", type=int, default=10)
    add("--matches", type=int, default=200, help="for each generation, and each weights compared")
    add("--only", nargs="+", metavar="WEIGHT", help="leave the other weights as they are")
    add("--nudge", type=float, default=0.3, help="as a share of each weight")
    add("--start", metavar="A=1,B=2", help="begin from these values")
    add("--compare", nargs="*", metavar="A=1,B=2", help="only measure these changes")
    return parser.parse_args()


def main():
    given = arguments()
    start = strategy(table(given)).WEIGHTS
    start = weights = changed(start, given.start) if given.start else start
    chance, trials = random.Random(given.seed), max(2, given.matches // 4)
    with ProcessPoolExecutor(given.jobs) as pool:

        def play(jobs):
            return list(pool.map(partial(mirrored, given), jobs, chunksize=4))

        if given.compare is not None:
            candidates = {text: changed(start, text) for text in given.compare}
            return compare(play, start, candidates, range(2 * trials))
        for number in range(given.generations):
            nudges = {
                name: given.nudge * max(abs(getattr(weights, name)), LEAST_SCALE)
                for name in given.only or start._fields
            }
            deals = range(number * trials, (number + 1) * trials)
            weights, results = generation(play, weights, nudges, deals, chance)
            values = ",".join(f"{name}={getattr(weights, name):.3g}" for name in nudges)
            print(f"{number + 1}: {summary(results)}\n   {values}", flush=True)
        fresh = given.generations * trials
        return compare(play, start, {"tuned": weights}, range(fresh, fresh + 2 * trials))


if __name__ == "__main__":
    main()
