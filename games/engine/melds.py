"""What a set and a run are, what they are worth, and what fits them."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.engine.notation import Written
from games.engine.pieces import JOKER, Deck, Face, Piece
from games.engine.refusal import Reason, Refusal

SHORTEST = 3

TOO_SHORT = Reason("too_short", "A meld needs at least three {noun}s.")
TOO_LONG = Reason("too_long", "A meld is laid with at most {most} {noun}s: split a longer run.")
TOO_WILD = Reason("too_many_jokers", "Too many Jokers: a meld needs at least {least} real {noun}s.")
REPEATED_SUIT = Reason("repeated_suit", "Two {name} in one {set}: each {suit} may be there once.")
FULL_SET = Reason("full_set", "A {set} holds at most four {noun}s, one of each {suit}.")
MIXED = Reason("not_a_meld", "A run is all one {suit}, and a {set} is all one {rank}.")
REPEATED_RANK = Reason("repeated_rank", "Two of {piece} in one run: each {rank} is there once.")
GAP = Reason("gap", "This run has a gap: its {noun}s must follow one another.")
BRIDGE = Reason("bridge", "The {ace} may start a run or end it, but never stands in the middle.")
ACE_IS_LOW = Reason("bridge", "The {ace} is low only: it cannot follow the highest {noun}.")
WHICH_READING = Reason(
    "ambiguous", "The Joker could be at either end: write it first for low, or last for high."
)
WHICH_END = Reason("ambiguous", "{piece} fits both ends of this run: say low or high.")
NO_FIT = Reason("no_fit", "{piece} does not fit there in {meld}.")
NO_JOKER = Reason("no_joker", "There is no Joker in {meld}.")
DEAD_JOKER = Reason("dead_joker", "A Joker in a {set} of four is dead: nobody can steal it.")
NOT_ITS_FACE = Reason("wrong_swap", "Only the {noun} that the Joker stands for frees it: {wanted}.")


class Meld(NamedTuple):
    """A run's pieces ascend from `rank`; a set has no `suit`, and all its pieces are `rank`."""

    pieces: tuple[Piece, ...]
    suit: int | None
    rank: int

    def __str__(self) -> str:
        could_be_run = len(self.pieces) - self.pieces.count(JOKER) == 1
        return str(Written(self.pieces, self.suit is None and could_be_run))


class Fits(NamedTuple):
    """What a meld takes: the ends that each piece goes on ("" in a set), and each swap's place."""

    adds: Mapping[Piece, tuple[str, ...]]
    swaps: Mapping[Piece, int]


@dataclass(frozen=True, eq=False)
class Melding:
    """One game's terms for melds. Instances are long-lived, since caches are keyed by them."""

    deck: Deck
    faces: Mapping[Piece, Face]
    # By rank, from 1. A value after the last rank makes the ace high too, and is its value there.
    values: Sequence[int]
    longest: int
    least_real: int = 2
    joker_cost: int = 0
    # The sets whose jokers can be taken, as (size, jokers), and why those of others cannot.
    loose_sets: tuple[tuple[int, int], ...] = ()
    held_joker: Reason = DEAD_JOKER

    @cached_property
    def pieces(self) -> dict[Face, Piece]:
        """The piece that fills each place; a high ace is the rank after the last."""
        low = {face: piece for piece, face in self.faces.items()}
        above = range(self.deck.ranks + 1, len(self.values) + 1)
        return low | {Face(s, r): low[Face(s, 1)] for s in self.suits for r in above}

    @cached_property
    def suits(self) -> range:
        return range(len(self.deck.spelling))

    @cached_property
    def costs(self) -> dict[Piece, int]:
        """What each piece costs when it is left in hand."""
        costs = {piece: self.value_in_set(face.rank) for piece, face in self.faces.items()}
        return costs | {JOKER: self.joker_cost}

    def value_in_set(self, rank: int) -> int:
        return self.values[-1 if rank == 1 and len(self.values) > self.deck.ranks else rank - 1]

    def value(self, meld: Meld) -> int:
        if meld.suit is None:
            return self.value_in_set(meld.rank) * len(meld.pieces)
        return sum(self.values[meld.rank - 1 : meld.rank - 1 + len(meld.pieces)])

    def in_order(self, pieces: Iterable[Piece]) -> list[Piece]:
        """By suit and rank, with the jokers last."""
        return sorted(pieces, key=lambda piece: self.faces.get(piece, (len(self.suits),)))

    def cost(self, pieces: Iterable[Piece]) -> int:
        return sum(map(self.costs.__getitem__, pieces))

    def refusal(self, reason: Reason, **details: object) -> Refusal:
        return Refusal(reason, **self.deck.terms, **details)

    def read(self, written: Written, longest: int | None = None) -> Meld:
        """The meld that the pieces make; by default, as it may be laid from a hand."""
        meld = _read(self, written)
        if len(meld.pieces) > (most := longest or self.longest):
            raise self.refusal(TOO_LONG, most=most)
        return meld

    def split(self, meld: Meld) -> Iterator[list[Meld]]:
        """The ways to cut a run into melds that are short enough to lay, longest first."""
        if not meld.pieces:
            yield []
        for size in range(min(self.longest, len(meld.pieces)), SHORTEST - 1, -1):
            first, rest = meld.pieces[:size], meld.pieces[size:]
            if size - first.count(JOKER) >= self.least_real:
                for more in self.split(Meld(rest, meld.suit, meld.rank + size)):
                    yield [meld._replace(pieces=first), *more]

    def fits(self, meld: Meld) -> Fits:
        return _fits(self, meld)

    def end_for(self, meld: Meld, piece: Piece, ends: Container[str]) -> str:
        """The one of `ends` that the piece goes on."""
        fitting = self.fits(meld).adds.get(piece, ())
        match [end for end in fitting if not end or end in ends]:
            case [end]:
                return end
            case []:
                if meld.suit is None:
                    self.read(Written((*meld.pieces, piece), as_set=True))
                raise self.refusal(NO_FIT, piece=piece, meld=meld)
            case _:
                raise self.refusal(WHICH_END, piece=piece)

    def added(self, meld: Meld, piece: Piece, end: str) -> Meld:
        if end == "low":
            return Meld((piece, *meld.pieces), meld.suit, meld.rank - 1)
        return Meld((*meld.pieces, piece), meld.suit, meld.rank)

    def swapped(self, meld: Meld, piece: Piece) -> Meld:
        swaps = self.fits(meld).swaps
        if JOKER not in meld.pieces:
            raise self.refusal(NO_JOKER, meld=meld)
        if not swaps:
            raise self.refusal(self.held_joker)
        if piece not in swaps:
            raise self.refusal(NOT_ITS_FACE, wanted=", ".join(swaps))
        place = swaps[piece]
        return meld._replace(pieces=(*meld.pieces[:place], piece, *meld.pieces[place + 1 :]))


@lru_cache(maxsize=16384)
def _read(terms: Melding, written: Written) -> Meld:
    pieces = written.pieces
    real = [terms.faces[piece] for piece in pieces if piece != JOKER]
    if len(pieces) < SHORTEST:
        raise terms.refusal(TOO_SHORT)
    if len(real) < terms.least_real:
        raise terms.refusal(TOO_WILD, least=terms.least_real)
    suits, ranks = [face.suit for face in real], {face.rank for face in real}
    if len(ranks) == 1 and (written.as_set or len(real) > 1):
        for suit in suits:
            if suits.count(suit) > 1:
                raise terms.refusal(REPEATED_SUIT, name=terms.deck.suit_names[suit])
        if len(pieces) > len(terms.suits):
            raise terms.refusal(FULL_SET)
        return Meld(pieces, None, real[0].rank)
    if written.as_set or len(set(suits)) > 1:
        raise terms.refusal(MIXED)
    if len(ranks) < len(real):
        twin = next(piece for piece in pieces if piece != JOKER and pieces.count(piece) > 1)
        raise terms.refusal(REPEATED_RANK, piece=twin)
    if readings := list(_runs(terms, suits[0], pieces)):
        return _as_written(terms, readings, pieces)
    if _wraps(ranks, len(pieces), terms.deck.ranks):
        raise terms.refusal(BRIDGE if len(terms.values) > terms.deck.ranks else ACE_IS_LOW)
    raise terms.refusal(GAP)


def _runs(terms: Melding, suit: int, pieces: tuple[Piece, ...]) -> Iterator[Meld]:
    """Every run that the pieces can be, lowest first."""
    size, real = len(pieces), set(pieces) - {JOKER}
    if size > terms.deck.ranks:
        return
    for low in range(1, len(terms.values) - size + 2):
        places = [terms.pieces[Face(suit, rank)] for rank in range(low, low + size)]
        if real.issubset(places):
            yield Meld(tuple(piece if piece in real else JOKER for piece in places), suit, low)


def _as_written(terms: Melding, readings: list[Meld], pieces: tuple[Piece, ...]) -> Meld:
    if len(readings) == 1:
        return readings[0]
    for meld in readings:
        if meld.pieces == pieces:
            return meld
    first, last = pieces[0] == JOKER, pieces[-1] == JOKER
    if JOKER not in pieces or (first and not last):
        return readings[0]
    if last and not first:
        return readings[-1]
    raise terms.refusal(WHICH_READING)


def _wraps(ranks: set[int], size: int, cycle: int) -> bool:
    return any(all((rank - start) % cycle < size for rank in ranks) for start in ranks)


@lru_cache(maxsize=16384)
def _fits(terms: Melding, meld: Meld) -> Fits:
    size = len(meld.pieces)
    wild = [place for place, piece in enumerate(meld.pieces) if piece == JOKER]
    adds: dict[Piece, tuple[str, ...]] = {}
    if meld.suit is None:
        suits = [terms.pieces[Face(suit, meld.rank)] for suit in terms.suits]
        missing = [piece for piece in suits if piece not in meld.pieces]
        if size < len(suits):
            adds = dict.fromkeys([*missing, JOKER], ("",))
        freed = (size, len(wild)) in terms.loose_sets
        return Fits(adds, dict.fromkeys(missing, wild[0]) if freed else {})
    if size < terms.deck.ranks:
        for end, rank in (("low", meld.rank - 1), ("high", meld.rank + size)):
            if next_piece := terms.pieces.get(Face(meld.suit, rank)):
                for piece in (next_piece, JOKER):
                    adds[piece] = (*adds.get(piece, ()), end)
    return Fits(adds, {terms.pieces[Face(meld.suit, meld.rank + place)]: place for place in wild})
