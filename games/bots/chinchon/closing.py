"""How far a hand is from closing."""

from functools import cache
from itertools import combinations

from games.engine.distance import Distance, to_finish
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import Piece
from games.engine.round import View
from games.rules.chinchon.play import HAND_SIZE, MOST_TO_CLOSE
from games.rules.chinchon.rules import Chinchon


def nearness(rules: Chinchon, view: View) -> Distance:
    """To melds and a few low cards, whichever mix of the two is nearest."""
    terms = rules.melding()
    # A close lays every hand's melds on the table.
    laid = [meld["pieces"] for meld in view["melds"] if meld["seat"] == view["seat"]]
    hand = frozenset(" ".join([view["hand"], *laid]).split())
    best, outs = to_finish(terms, sorted(hand), HAND_SIZE)
    for count in range(1, HAND_SIZE - SHORTEST + 1):
        lacking: dict[frozenset[Piece], frozenset[Piece]] = {}
        for low in _low_enough(terms, count):
            lacking[low & hand] = lacking.get(low & hand, low) | low
        if count - max(map(len, lacking)) > best:
            continue
        with_all = to_finish(terms, sorted(hand), size := HAND_SIZE - count)
        for kept in sorted(lacking, key=len, reverse=True):
            if with_all.missing + count - len(kept) <= best:
                melds = to_finish(terms, sorted(hand - kept), size) if kept else with_all
                if (missing := melds.missing + count - len(kept)) < best:
                    best, outs = missing, frozenset()
                if missing == best:
                    outs |= melds.outs | lacking[kept]
    return Distance(best, outs - hand)


@cache
def _low_enough(terms: Melding, count: int) -> list[frozenset[Piece]]:
    """Every group of so many cards that a closer may leave unmatched."""
    low = [card for card in terms.faces if terms.costs[card] <= MOST_TO_CLOSE]
    groups = combinations(low, count)
    return [frozenset(group) for group in groups if terms.cost(group) <= MOST_TO_CLOSE]
