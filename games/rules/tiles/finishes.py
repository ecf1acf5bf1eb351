"""Finding a ten-run, and a KonKan finish."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from games.engine.distance import Distance, to_finish
from games.engine.melds import SHORTEST, Meld, Melding
from games.engine.pieces import JOKER, Face, Piece, without
from games.engine.solver import possible_melds
from games.rules.tiles.tiles import HAND, TEN_RUN


class TenRun(NamedTuple):
    """A place for a ten-run, with a Joker for each tile that the hand lacks."""

    meld: Meld
    lacking: int


def ten_runs(
    terms: Melding, hand: Sequence[Piece], most_lacking: int = TEN_RUN
) -> Iterator[TenRun]:
    held = set(hand)
    for whole, suit, low in _whole_ten_runs(terms):
        if (lacking := TEN_RUN - len(held.intersection(whole))) <= most_lacking:
            pieces = tuple([tile if tile in held else JOKER for tile in whole])
            yield TenRun(Meld(pieces, suit, low), lacking)


@cache
def _whole_ten_runs(terms: Melding) -> list[Meld]:
    return [
        Meld(tuple(terms.pieces[Face(suit, low + place)] for place in range(TEN_RUN)), suit, low)
        for suit in terms.suits
        for low in range(1, len(terms.values) - TEN_RUN + 2)
    ]


def to_konkan(terms: Melding, hand: Sequence[Piece], locks: int) -> Distance:
    """How far the hand is from a ten-run and the meld that its locks leave room for."""
    real = [tile for tile in hand if tile != JOKER]
    # With no room left for a meld, only more locks can take the other tiles.
    room = HAND - TEN_RUN - locks
    size = room if room >= SHORTEST else 0
    fewest, outs = HAND, set[Piece]()
    for run, lacking in sorted(ten_runs(terms, real), key=lambda each: each.lacking):
        if lacking > fewest:
            break
        other = to_finish(terms, without(real, set(run.pieces) - {JOKER}), size)
        if lacking + other.missing < fewest:
            fewest, outs = lacking + other.missing, set()
        if lacking + other.missing == fewest:
            wanted = (terms.pieces[Face(run.suit or 0, run.rank + n)] for n in range(TEN_RUN))
            outs |= other.outs | set(wanted).difference(real)
    missing = max(0, fewest - hand.count(JOKER))
    return Distance(missing, frozenset(outs if missing else ()))


def konkan_melds(terms: Melding, hand: Sequence[Piece], locks: int) -> list[Meld]:
    """A ten-run and, unless locks have taken its place, one more meld, that leave one tile."""
    if not any(ten_runs(terms, hand, hand.count(JOKER))):
        return []
    others: list[list[Meld]] = [[]] if locks == HAND - TEN_RUN else []
    size = len(hand) - TEN_RUN - 1
    others += [[meld] for meld in possible_melds(terms, hand) if len(meld.pieces) == size]
    for other in others:
        rest = without(hand, (tile for meld in other for tile in meld.pieces))
        for run, _ in ten_runs(terms, rest, rest.count(JOKER)):
            if len(rest) == TEN_RUN + 1:
                return [run, *other]
    return []
