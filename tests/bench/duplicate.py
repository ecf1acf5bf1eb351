"""How many duplicate rounds pick the stronger side as often as seven ordinary ones.

uv run tests/bench/duplicate.py --matches 1000
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from games.bots import arena, move_in
from games.engine.duplicate import DuplicateMatch, summed
from games.engine.match import Match
from games.rules import find

ROUNDS = 7


def play_round(match, key, levels):
    match.deal(key)
    while round := match.playing:
        match.play(match.rules.grammar.parse(move_in(match, levels[round.turn % 2])))


def trial(levels, number):
    """Whether the first level wins an ordinary match, and a duplicate one of each length."""
    rules, side = find("erbil"), number % 2
    match = Match(rules, decisive=True)
    while match.winners is None:
        play_round(match, f"ordinary {number}".encode(), levels[::-1] if side else levels)
    here, there, leads = DuplicateMatch(rules), DuplicateMatch(rules), []
    while len(leads) < ROUNDS or not leads[-1]:
        for table, seated in ((here, levels), (there, levels[::-1])):
            play_round(table, f"duplicate {number}".encode(), seated)
        ours, theirs = summed(here.standing.totals, there.standing.totals)
        leads.append(ours - theirs)
    # A tie is played on.
    wins = [next(filter(None, leads[length:])) > 0 for length in range(ROUNDS)]
    return [match.winners == [side], *wins]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", default="regular,beginner", help="the stronger first")
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.jobs) as pool:
        play = partial(trial, given.bots.split(","))
        trials = list(pool.map(play, range(given.matches), chunksize=8))
    labels = [f"{ROUNDS} ordinary", *(f"{n + 1} duplicate" for n in range(ROUNDS))]
    for label, wins in zip(labels, map(sum, zip(*trials, strict=True)), strict=True):
        low, high = arena.interval(wins, given.matches)
        print(f"{label}: {wins / given.matches:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
