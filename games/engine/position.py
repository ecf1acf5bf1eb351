"""Setting a round up from a written position: the part that all games share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec

from games.engine.notation import read_melds
from games.engine.pieces import Deck, Piece, without, words
from games.engine.refusal import BadInput, Refusal
from games.engine.round import MOST_TURNS, Ending, Laid, Round

type Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class Strict(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Input in which a misspelt field is an error, not a silent default."""


class MeldGiven(Strict, kw_only=True):
    seat: Count
    pieces: str
    closed: list[Literal["low", "high"]] = []
    provisional: bool = False


class EndingGiven(Strict, kw_only=True):
    kind: str
    finisher: Count | None = None


class Seat(Strict, kw_only=True):
    """Each game reads the fields that it has."""

    opened: Count | None = None
    konkan: bool = False
    eliminated: bool = False
    locks: Count = 0
    picks: Count = 0
    # Never shown to others: it would tell whether a Joker just laid was the only one held.
    stolen: Count = 0

    @property
    def is_unopened(self) -> bool:
        """Still free to open or to finish sneakily."""
        return self.opened is None and not self.konkan


class Position(Strict, kw_only=True):
    hands: list[str | None]
    cap: str | None = None
    stock: str = ""
    stock_left: Count | None = None
    discards: str = ""
    melds: list[MeldGiven] = []
    seats: list[Seat] | None = None
    turn: Count = 0
    phase: str = "draw"
    turns: Annotated[int, msgspec.Meta(ge=0, le=MOST_TURNS)] = 0
    reshuffles: Count = 0
    ending: EndingGiven | None = None
    round: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1
    totals: list[Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]] | None = None
    voids: Count = 0

    def each_seat(self) -> list[Seat]:
        if self.seats is not None and len(self.seats) != len(self.hands):
            raise BadInput(f"`seats` needs one entry for each of the {len(self.hands)} hands.")
        return self.seats or [Seat() for _ in self.hands]


def convert[T](given: Any, shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"In {what}: {error}.") from None


def check_seat(seat: int, seats: int, what: str) -> int:
    if seat >= seats:
        raise BadInput(f"{what} is seat {seat}, but the seats are 0 to {seats - 1}.")
    return seat


def check_supply(deck: Deck, used: Sequence[Piece], supply: Counter[Piece]) -> None:
    for piece, written in Counter(used).items():
        if written > (most := supply[piece]):
            if not most:
                raise Refusal(deck.absent, piece=piece)
            raise BadInput(f"{piece} is written {written} times, but only {most} can be in play.")


def set_up(
    round: Round, given: Position, supply: Sequence[Piece], hand_sizes: Iterable[int]
) -> None:
    """Place the given pieces, deal the missing hands, and put the rest under the stock."""
    deck, seats = round.melding.deck, len(given.hands)
    hands = [deck.parse(hand or "") for hand in given.hands]
    stock, round.discards = deck.parse(given.stock), deck.parse(given.discards)
    melds = [read_melds(words(meld.pieces), deck) for meld in given.melds]
    if any(len(written) != 1 for written in melds):
        raise BadInput("Each entry of `melds` holds the pieces of one meld.")
    piles = [*hands, stock, round.discards, *(written.pieces for (written,) in melds)]
    used = [piece for pile in piles for piece in pile]
    check_supply(deck, used, Counter(supply))

    for meld, (written,) in zip(given.melds, melds, strict=True):
        seat = check_seat(meld.seat, seats, "A meld's owner")
        read = round.melding.read(written, longest=deck.ranks)
        round.melds.append(Laid.of(seat, read, tuple(meld.closed)))
    unused = round.shuffled(without(supply, used), "deal")
    for seat, size in enumerate(hand_sizes):
        if given.hands[seat] is None:
            if len(unused) < size:
                raise BadInput(f"Too few unused pieces are left to deal seat {seat}.")
            hands[seat], unused = unused[:size], unused[size:]
    stock += unused
    if given.stock_left is not None:
        round.discards[:0] = stock[given.stock_left :]
        del stock[given.stock_left :]

    round.hands, round.stock = hands, stock[::-1]
    round.turn = check_seat(given.turn, seats, "`turn`")
    round.phase, round.turns, round.reshuffles = given.phase, given.turns, given.reshuffles
    if ending := given.ending:
        check_seat(ending.finisher or 0, seats, "The finisher")
        round.ending = Ending(ending.kind, ending.finisher)
