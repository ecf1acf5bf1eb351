"""Melds and best hands by plain enumeration of the rules, sharing no code with the engine."""

from functools import cache
from itertools import combinations


class Game:
    """`ranks` pairs each rank's name with its value, in order; a high ace is named again last."""

    def __init__(self, suits, ranks, spell, *, longest=13, least_real=2, aliases=None):
        self.least_real, self.aliases = least_real, aliases or {}
        sets = [
            [(suit, rank) for suit in chosen]
            for rank in dict(ranks).items()
            for size in (3, 4)
            for chosen in combinations(suits, size)
        ]
        runs = [
            [(suit, rank) for rank in ranks[low : low + size]]
            for suit in suits
            for size in range(3, longest + 1)
            for low in range(len(ranks) - size + 1)
        ]
        self.melds = [
            ({spell(suit, name) for suit, (name, _) in meld}, sum(v for _, (_, v) in meld))
            for meld in sets + runs
        ]
        self.values, self.best = cache(self._values), cache(self._best)

    def _values(self, pieces):
        """The values of every reading of these pieces as one meld."""
        real = [self.aliases.get(piece, piece) for piece in pieces if piece != "*"]
        if len(set(real)) < len(real) or len(real) < self.least_real:
            return set()
        return {v for faces, v in self.melds if len(faces) == len(pieces) and faces >= set(real)}

    def _best(self, hand):
        """The highest value that a sorted hand can meld."""
        if len(hand) < 3:
            return 0
        first, *others = hand
        found = self.best(tuple(others))
        for size in range(2, 7):
            for chosen in set(combinations(others, size)):
                if readings := self.values((first, *chosen)):
                    rest = list(others)
                    for piece in chosen:
                        rest.remove(piece)
                    found = max(found, max(readings) + self.best(tuple(rest)))
        return found


def _french(low_ace, least_real):
    ranks = [("A", low_ace), *((n, n) for n in range(2, 11)), *((c, 10) for c in "JQK"), ("A", 11)]
    return Game("SHDC", ranks, "{1}{0}".format, least_real=least_real)


_NUMBERS = [(1, 10), *((n, min(n, 10)) for n in range(2, 14)), (1, 10)]
_FORTY = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12]

# By rules key. The tiles' Cap is Y5.
GAMES = {
    "erbil": Game("RKBY", _NUMBERS, "{}{}".format, longest=5, aliases={"@": "Y4"}),
    "konkan": _french(low_ace=11, least_real=1),
    "hand": _french(low_ace=1, least_real=2),
    "conquian": Game("oceb", [(n, 1) for n in _FORTY], "{1}{0}".format),
    "chinchon": Game("oceb", [(n, min(n, 10)) for n in _FORTY], "{1}{0}".format),
}
