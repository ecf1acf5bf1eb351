"""Finding a ten-run, and a KonKan finish."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.melds import Meld, Melding
from games.engine.pieces import JOKER, Face, Piece, without
from games.engine.solver import possible_melds
from games.rules.tiles.tiles import HAND, TEN_RUN


class TenRun(NamedTuple):
    """A place for a ten-run, with a Joker for each tile that the hand lacks."""

    meld: Meld
    lacking: int


def ten_runs(terms: Melding, hand: Sequence[Piece]) -> Iterator[TenRun]:
    held = set(hand)
    for suit in terms.suits:
        for low in range(1, len(terms.values) - TEN_RUN + 2):
            places = (terms.pieces[Face(suit, rank)] for rank in range(low, low + TEN_RUN))
            pieces = tuple(tile if tile in held else JOKER for tile in places)
            yield TenRun(Meld(pieces, suit, low), pieces.count(JOKER))


def konkan_melds(terms: Melding, hand: Sequence[Piece], locks: int) -> list[Meld]:
    """A ten-run and, unless locks have taken its place, one more meld, that leave one tile."""
    others: list[list[Meld]] = [[]] if locks == HAND - TEN_RUN else []
    size = len(hand) - TEN_RUN - 1
    others += [[meld] for meld in possible_melds(terms, hand) if len(meld.pieces) == size]
    for other in others:
        rest = without(hand, (tile for meld in other for tile in meld.pieces))
        for run, lacking in ten_runs(terms, rest):
            if lacking <= rest.count(JOKER) and len(rest) == TEN_RUN + 1:
                return [run, *other]
    return []
