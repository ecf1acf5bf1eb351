"""Each piece that a seat could throw, described only by what that seat may know."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from games.bots.memory import Memory
from games.engine.masks import masks_of, places
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import JOKER, Piece
from games.engine.round import Round, View
from games.engine.rules import Rules
from games.engine.solver import arrange

# Older throws say little about a hand, and a seat holds the neighbours of newer ones less often.
RECENT, SHUNNED = 6, 0.7
# Keeps the logarithm of a chance finite.
SLIGHT = 0.002


class Kin(NamedTuple):
    """The faces that meld with one piece."""

    pairs: list[tuple[Piece, ...]]
    # The shortest melds that it can be added to.
    trios: list[tuple[Piece, ...]]
    near: frozenset[Piece]


@cache
def kin_of(terms: Melding) -> dict[Piece, Kin]:
    masks, kin = masks_of(terms), {}
    melds = [([masks.pieces[bit] for bit in at.bits], at.suit) for at in places(masks.shape)]
    for piece in terms.faces:
        others = [
            tuple(other for other in meld if other != piece)
            for meld, suit in melds
            if piece in meld and (suit is None or len(meld) == SHORTEST or piece not in meld[1:-1])
        ]
        pairs = [each for each in others if len(each) == SHORTEST - 1]
        trios = [each for each in others if len(each) == SHORTEST]
        kin[piece] = Kin(pairs, trios, frozenset(other for pair in pairs for other in pair))
    return kin


def is_open(view: View, seat: int) -> bool:
    """In a game with no opening, every seat is."""
    return "seats" not in view or view["seats"][seat].get("opened", True) is not None


class Guess:
    """Another seat's hand, as far as anyone can tell."""

    def __init__(
        self, terms: Melding, view: View, memory: Memory, seat: int, pieces: Sequence[Piece]
    ) -> None:
        self.kin, self.is_open = kin_of(terms), is_open(view, seat)
        self.thrown = set(memory.thrown[seat][-RECENT:]) - {JOKER}
        self.declined = memory.declined[seat][-RECENT:]
        self.known, self.count = memory.held[seat], view["counts"][seat]
        share = max(0, self.count - len(self.known)) / max(1, memory.unseen.total())
        self.holds = {piece: share * memory.unseen[piece] for piece in terms.faces}
        for piece in self.thrown:
            for near in (piece, *self.kin[piece].near):
                self.holds[near] *= SHUNNED
        self.holds |= dict.fromkeys(self.known, 1.0)
        holds, kin = self.holds, self.kin
        # By piece, about the chance that the hand has a pair for it, or a meld to add it to.
        self.has_pair = {
            piece: SLIGHT + min(1, sum([holds[a] * holds[b] for a, b in kin[piece].pairs]))
            for piece in pieces
        }
        self.has_meld = {
            piece: SLIGHT
            + min(1, sum([holds[a] * holds[b] * holds[c] for a, b, c in kin[piece].trios]))
            for piece in pieces
        }

    def traits(self, piece: Piece, cost: float, fits: bool) -> tuple[float, ...]:
        return (
            self.is_open,
            log(1 + self.count),
            cost * self.is_open,
            fits and self.is_open,
            piece in self.thrown,
            piece in self.declined,
            len(self.kin[piece].near & self.thrown),
            log(self.has_pair[piece]),
            log(self.has_meld[piece]),
        )


class Choice:
    """The seat to act is about to throw. `rows` has the traits of each of its `pieces`."""

    def __init__(self, rules: Rules, round: Round, view: View) -> None:
        self.terms = terms = round.melding
        self.kin, seat = kin_of(terms), round.turn
        self.hand: list[Piece] = view["hand"].split()
        self.pieces = sorted(set(self.hand) - {JOKER})
        self.loose = set(arrange(terms, self.hand).rest)
        self.fitting = {piece for laid in round.melds for piece in terms.fits(laid.meld).adds}
        self.is_open = is_open(view, seat)
        self.memory = memory = Memory(rules.supply(view.get("cap")), view, round.past)
        self.next, self.partner = round.after(seat), partner_of(rules, seat)
        # With no partner, the same columns describe the next seat again.
        self.of_next = self.of_partner = Guess(terms, view, memory, self.next, self.pieces)
        if self.partner is not None:
            self.of_partner = Guess(terms, view, memory, self.partner, self.pieces)
        self.outs = {piece: self._outs(piece) for piece in self.pieces}
        self.rows = list(map(self._traits, self.pieces))

    def live(self, pieces: Iterable[Piece]) -> int:
        return sum([self.memory.unseen[piece] for piece in pieces])

    def _traits(self, piece: Piece) -> Sequence[float]:
        terms, near, outs = self.terms, self.kin[piece].near, self.outs[piece]
        cost, fits = terms.costs[piece] / max(terms.values), piece in self.fitting
        is_loose, live = piece in self.loose, self.live(outs)
        held = sum([self.of_partner.holds[out] for out in outs])
        return (
            1,
            is_loose,
            self.hand.count(piece) > 1,
            piece == self.hand[-1],
            cost,
            cost * self.is_open,
            cost * is_loose,
            fits,
            fits and self.is_open,
            len(near.intersection(self.hand)),
            len(near & self.loose),
            log(1 + self.live(near)),
            bool(outs),
            log(1 + live),
            log(SLIGHT + held),
            *self.of_next.traits(piece, cost, fits),
            *self.of_partner.traits(piece, cost, fits),
        )

    def _outs(self, piece: Piece) -> set[Piece]:
        """What would meld a loose piece with another, unless a twin can do so in its place."""
        if piece not in self.loose or self.hand.count(piece) > 1:
            return set()
        pairs, loose = self.kin[piece].pairs, self.loose
        return {b if a in loose else a for a, b in pairs if (a in loose) != (b in loose)}


def partner_of(rules: Rules, seat: int) -> int | None:
    sides = rules.sides
    mates = (other for other, side in enumerate(sides) if side == sides[seat] and other != seat)
    return next(mates, None)
