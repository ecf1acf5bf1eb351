"""The regular bot's habits, which are the same in every game.

It takes a discard that it can meld at once, opens, steals, lays and adds as soon as it can, and
throws the unmelded piece with the fewest neighbours, the costliest first.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.engine.laying import pieces_of
from games.engine.melds import Meld, Melding
from games.engine.notation import going_out, read_melds, slashed
from games.engine.pieces import JOKER, Piece, without, words
from games.engine.round import View
from games.engine.solver import arrange, leaving_one

NEIGHBOUR_REACH = 2


@lru_cache(maxsize=4096)
def read_laid(terms: Melding, pieces: str) -> Meld:
    (written,) = read_melds(words(pieces), terms.deck)
    return terms.read(written, longest=terms.deck.ranks)


def loneliest(terms: Melding, hand: Sequence[Piece], spare: Sequence[Piece]) -> Piece:
    """The one to throw of `spare`, which is part of the hand."""

    def keeping_order(piece: Piece) -> tuple[int, int, Piece]:
        suit, rank = terms.faces[piece]
        others = [terms.faces[other] for other in set(hand) - {piece, JOKER}]
        in_run = sum(_apart(terms, rank, r) <= NEIGHBOUR_REACH for s, r in others if s == suit)
        in_set = sum(other.rank == rank for other in others)
        return in_run + in_set, -terms.costs[piece], piece

    unmelded = [piece for piece in arrange(terms, spare, keep_one=True).rest if piece != JOKER]
    real = unmelded or [piece for piece in hand if piece != JOKER]
    return min(real, key=keeping_order, default=JOKER)


def _apart(terms: Melding, one: int, other: int) -> int:
    low, high = sorted((one, other))
    high_ace = low == 1 and len(terms.values) > terms.deck.ranks
    return min(high - low, len(terms.values) - high) if high_ace else high - low


class LayingTurn:
    """One decision in a game where melds are laid during play."""

    def __init__(self, terms: Melding, view: View) -> None:
        self.terms = terms
        self.view = view
        self.hand: list[Piece] = view["hand"].split()
        self.can: list[str] = view["can"]
        # The taken piece, if it has to go into a new meld.
        self.owed: list[Piece] = [view["taken"]] if view["taken"] else []

    def move(self) -> str:
        if "draw" in self.can:
            wanted = "take" in self.can and self.wants(self.view["discards"].split()[-1])
            return "take" if wanted else "draw"
        if "finish" in self.can and (move := next(self.plays(), None)):
            return move
        return f"discard {loneliest(self.terms, self.hand, self.spare())}"

    def wants(self, piece: Piece) -> bool:
        hand = [*self.hand, piece]
        return bool(self.finish(hand, [piece]) or self.melds(hand, [piece]))

    def fits_the_table(self, piece: Piece) -> bool:
        for laid in self.view["melds"]:
            adds, swaps = self.terms.fits(read_laid(self.terms, laid["pieces"]))
            if piece in swaps or not set(adds.get(piece, ())).issubset(laid.get("closed", ())):
                return True
        return False

    def finish(self, hand: Sequence[Piece], using: Sequence[Piece]) -> list[Meld]:
        return leaving_one(self.terms, hand, using)

    def melds(self, hand: Sequence[Piece], using: Sequence[Piece]) -> list[Meld]:
        """The most that it may lay now."""
        melds, _, value = arrange(self.terms, hand, using=using, keep_one=True)
        return melds if value >= (self.view["bar"] or 0) else []

    def plays(self) -> Iterator[str]:
        """What it would do before throwing, best first."""
        fits: list[str] = self.view["fits"]
        is_open = self.view["bar"] is None
        if melds := self.finish(self.hand, self.owed):
            yield going_out(melds, *without(self.hand, pieces_of(melds)))
        if "discard" in self.can:
            yield from (move for move in fits if move.startswith("swap"))
        if "meld" in self.can:
            melds = self.melds(self.hand, self.owed)
            if melds or (
                is_open and "discard" in self.can and (melds := self.melds(self.hand, []))
            ):
                yield f"meld {slashed(melds)}"
        if self.owed and "undo" in self.can and not (is_open and "discard" in self.can):
            yield "undo"
        yield from self.adds(fits) if is_open else ()

    def adds(self, fits: list[str]) -> list[str]:
        # A joker goes last: a real piece may fill its place.
        return sorted(fits, key=lambda move: move.endswith(JOKER))

    def spare(self) -> Sequence[Piece]:
        return self.hand
