"""The solver beside its peers, on the same hands, with its caches emptied before each set.

uv run --with rummikub-solver --with rlcard --with open_spiel tests/bench/solver.py
"""

import random
import sys
import time
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import pyspiel
from rlcard.games.base import Card
from rlcard.games.gin_rummy.utils import melding, utils
from rummikub_solver import RuleSet, SolverMode

from games.engine import masks, solver
from games.engine.cards import FRENCH
from games.engine.melds import Melding
from games.rules.tiles import tiles
from tests.bench.running import report

RUNS, HANDS, PEER_RACKS = 3, 20_000, 100
CAP = "Y5"
GIN = Melding(FRENCH, FRENCH.faces, (*range(1, 11), 10, 10, 10), FRENCH.ranks)


def cold():
    solver._table.cache_clear()
    solver.deadwood_counter.cache_clear()
    masks.masks_of.cache_clear()


def hands(terms, supply, size, rich, chance):
    """A rich hand is dealt from six neighbouring ranks and the jokers."""
    dealt = []
    for _ in range(HANDS):
        low = chance.randint(1, 8)
        near = [p for p in supply if p == "*" or low <= terms.faces[p].rank < low + 6]
        dealt.append(chance.sample(near if rich else supply, size))
    return dealt


def each_us(solve, given):
    times = []
    for hand in given:
        began = time.perf_counter()
        solve(hand)
        times.append(1e6 * (time.perf_counter() - began))
    return sorted(times)


def mean_us(solve, given):
    began = time.process_time()
    answers = list(map(solve, given))
    return 1e6 * (time.process_time() - began) / len(given), answers


def racks(rich, chance):
    terms, peer = tiles.melding(CAP), RuleSet()
    dealt = hands(terms, tiles.in_play(CAP), 14, rich, chance)

    def state(rack):
        game = peer.new_game()
        game.initial = False
        faces = (terms.faces.get(tile) for tile in rack)
        game.add_rack(*(peer.tiles[13 * f.suit + f.rank - 1 if f else -1] for f in faces))
        return game

    states = list(map(state, dealt[:PEER_RACKS]))
    peer.solve(states[0], SolverMode.TOTAL_VALUE)
    theirs = fmean(each_us(lambda game: peer.solve(game, SolverMode.TOTAL_VALUE), states))
    cold()
    ours = each_us(lambda rack: solver.arrange(terms, rack), dealt)
    p99 = ours[len(ours) * 99 // 100]
    return {"us": fmean(ours), "p99_us": p99, "peer_us": theirs, "times": theirs / fmean(ours)}


def ten_cards(rich, chance):
    dealt = hands(GIN, list(FRENCH.faces), 10, rich, chance)
    numbers = [[13 * GIN.faces[c].suit + GIN.faces[c].rank - 1 for c in hand] for hand in dealt]
    cards = [[Card(c[-1], c[:-1].replace("10", "T")) for c in hand] for hand in dealt]

    def rlcard(hand):
        best = melding.get_best_meld_clusters(hand)
        return utils.get_deadwood_count(hand, best[0] if best else [])

    spiel, by_spiel = mean_us(pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood, numbers)
    theirs, by_rlcard = mean_us(rlcard, cards)
    cold()
    ours, answers = mean_us(solver.deadwood_counter(GIN), dealt)
    assert answers == by_spiel == by_rlcard
    figures = {"us": ours, "rlcard_us": theirs, "openspiel_us": spiel}
    return figures | {"times_rlcard": theirs / ours, "times_openspiel": spiel / ours}


def main():
    chance = random.Random()
    for measure in (racks, ten_cards):
        for kind in ("random", "rich"):
            runs = [measure(kind == "rich", chance) for _ in range(RUNS)]
            row = {key: round(median(run[key] for run in runs), 2) for key in runs[0]}
            report({f"{measure.__name__}, {kind}": row}, as_json=False)


if __name__ == "__main__":
    main()
