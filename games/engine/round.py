"""One round of any game: the piles, the turn, and the questions that every game answers.

A round changes in place, for speed, so each move makes all its checks before its first change.
It must end: every turn is bounded, and so are the turns and the reshuffles.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from games.engine import solver
from games.engine.melds import Meld, Melding
from games.engine.notation import Move
from games.engine.pieces import Piece
from games.engine.refusal import BadInput, Reason, Refusal
from games.engine.shuffle import Shuffle, Shuffler

type View = dict[str, Any]
# What everyone at the table saw happen, in order: (seat, move).
type Seen = list[tuple[int | None, str]]
# The same for a whole round, each with the discard that was taken, put back or declined, if any.
type Past = list[tuple[int | None, str, Piece]]

MOST_TURNS = 400
VOID = "void"

NOT_HELD = Reason("not_in_hand", "You do not hold {piece}.")
NOT_HELD_TWICE = Reason("not_in_hand", "You do not hold that many of {piece}.")


class Laid(NamedTuple):
    """A meld on the table, with what the table shows of it."""

    seat: int
    meld: Meld
    closed: tuple[str, ...]
    shown: View

    @classmethod
    def of(cls, seat: int, meld: Meld, closed: tuple[str, ...] = ()) -> "Laid":
        shown: View = {"seat": seat, "pieces": str(meld)}
        return cls(seat, meld, closed, shown | {"closed": list(closed)} if closed else shown)


class Ending(NamedTuple):
    kind: str
    finisher: int | None = None


class Score(NamedTuple):
    """By seat: what each pays or scores, and the pieces that were counted for it."""

    points: list[int]
    shown: list[str]


class Round(ABC):
    """A game adds a method `play_VERB(move)` for each of its verbs, and for `timeout`."""

    verbs: ClassVar[tuple[str, ...]]
    phases: ClassVar[tuple[str, ...]] = ("draw", "play")
    endings: ClassVar[tuple[str, ...]]
    most_reshuffles = 3
    most_turns = MOST_TURNS
    # How many of the discards, from the top, a reshuffle leaves where they are.
    kept_from_reshuffle = 1
    # The seats that are out of the match, and are passed over.
    out: frozenset[int] = frozenset()

    def __init__(self, melding: Melding, shuffler: Shuffler) -> None:
        self.melding = melding
        self.shuffler = shuffler
        self.hands: list[list[Piece]] = []
        # Both piles have their top last.
        self.stock: list[Piece] = []
        self.discards: list[Piece] = []
        self.melds: list[Laid] = []
        self.turn = 0
        self.phase = "draw"
        self.turns = 0
        self.reshuffles = 0
        self.ending: Ending | None = None
        self.careful = False
        self.seen: Seen = []
        self.past: Past = []
        self.shuffles: list[Shuffle] = []

    def play(self, move: Move, *, careful: bool = False) -> Seen:
        """Play a move for the seat to act. The other seats learn only what this returns."""
        if reason := self.barred().get(move.verb):
            raise self.melding.refusal(reason)
        self.careful = careful
        self.seen = []
        getattr(self, f"play_{move.verb}")(move)
        return self.seen

    @abstractmethod
    def barred(self) -> Mapping[str, Reason]:
        """The verbs that the seat to act may not use now, each with the reason."""

    @abstractmethod
    def score(self, ending: Ending) -> Score: ...

    @property
    def clock(self) -> str:
        return "draw" if self.phase == "draw" else "throw"

    @property
    def decision(self) -> object:
        """Changes whenever the clocks start afresh."""
        return self.turns

    def public(self) -> View:
        """What anyone may see. A view's values are never changed afterwards."""
        return {
            "turn": None if self.ending else self.turn,
            "phase": self.phase,
            "counts": list(map(len, self.hands)),
            "stock_left": len(self.stock),
            "reshuffles": self.reshuffles,
            "discards": " ".join(self.discards),
            "melds": [laid.shown for laid in self.melds],
        }

    def private(self, seat: int) -> View:
        """What one seat sees besides; it overrides the public view."""
        can = []
        if seat == self.turn and not self.ending:
            barred = self.barred()
            can = [verb for verb in self.verbs if verb not in barred]
        return {"hand": " ".join(self.rack(seat)), "can": can}

    def position(self) -> View:
        """Everything, in the form that the referee reads."""
        return {
            "hands": [" ".join(self.rack(seat)) for seat in range(len(self.hands))],
            "stock": " ".join(reversed(self.stock)),
            "discards": " ".join(self.discards),
            "melds": [laid.shown for laid in self.melds],
            "turn": self.turn,
            "phase": self.phase,
            "turns": self.turns,
            "reshuffles": self.reshuffles,
            "ending": self.ending._asdict() if self.ending else None,
        }

    def rack(self, seat: int) -> list[Piece]:
        """The pieces that a seat has yet to lay."""
        return self.hands[seat]

    def arrange(self, seat: int) -> list[Meld]:
        """The melds to group on a seat's rack."""
        return solver.arrange(self.melding, self.rack(seat)).melds

    def partners(self, seat: int) -> list[Piece]:
        """For a hint: the seat's pieces that meld with the top discard."""
        top, rack = self.discards[-1:], self.rack(seat)
        melds = solver.possible_melds(self.melding, rack + top)
        used = {piece for meld in melds if set(top) & set(meld.pieces) for piece in meld.pieces}
        return [piece for piece in rack if piece in used and piece not in top]

    def as_laid(self, seat: int, meld: Meld) -> list[Meld]:
        """A meld on a seat's rack, as the melds in which it would be laid."""
        return next(self.melding.split(meld), [])

    def less(self, hand: list[Piece], pieces: Iterable[Piece]) -> list[Piece]:
        """What would be left of the hand; refused unless it holds all the pieces."""
        rest = hand.copy()
        for piece in pieces:
            if piece not in rest:
                if piece not in self.melding.costs:
                    raise Refusal(self.melding.deck.absent, piece=piece)
                raise Refusal(NOT_HELD_TWICE if piece in hand else NOT_HELD, piece=piece)
            rest.remove(piece)
        return rest

    def check(self) -> None:
        """Raise BadInput if a position that was written by hand could not be played on."""
        if self.phase not in self.phases:
            raise BadInput(f"`phase` is one of: {', '.join(self.phases)}.")
        if ending := self.ending:
            if ending.kind not in (*self.endings, VOID):
                raise BadInput("`ending` names no way for a round of these rules to end.")
            if (ending.kind == VOID) != (ending.finisher is None):
                raise BadInput("An `ending` has a finisher unless it is void.")
        elif self.turns >= self.most_turns:
            raise BadInput(f"`turns`: a round is void at {self.most_turns}.")
        elif self.turn in self.out or len(self.hands) - len(self.out) < 2:
            raise BadInput("The seat to act, and one more, must still be in the match.")

    def show(self, move: str, offered: Piece = "") -> None:
        self.seen.append((self.turn, move))
        self.past.append(_shared((self.turn, move, offered)))

    def shuffled(self, pile: Sequence[Piece], name: str) -> list[Piece]:
        """Shuffle, and note it for the record."""
        result = self.shuffler.shuffled(pile, name)
        self.shuffles.append(Shuffle(self.shuffler.deal, name, " ".join(pile), " ".join(result)))
        return result

    def hand_sizes(self, seats: int, size: int, with_extra: int | None) -> list[int]:
        return [0 if seat in self.out else size + (seat == with_extra) for seat in range(seats)]

    def deal_from(self, pile: Sequence[Piece], sizes: Iterable[int]) -> None:
        """Hands come off the top in blocks, in seat order, and the rest is the stock."""
        self.stock = list(reversed(pile))
        self.hands = [[self.stock.pop() for _ in range(size)] for size in sizes]

    def draw(self) -> Piece | None:
        """The top of the stock, rebuilt if need be; None when that voids the round instead."""
        if not self.stock:
            count = len(self.discards) - self.kept_from_reshuffle
            if self.reshuffles >= self.most_reshuffles or count < 1:
                self.ending = Ending(VOID)
                return None
            self.reshuffles += 1
            pile = self.shuffled(self.discards[:count], f"reshuffle {self.reshuffles}")
            self.stock = pile[::-1]
            del self.discards[:count]
            self.seen.append((None, "reshuffle"))
            self.past.append((None, "reshuffle", ""))
        return self.stock.pop()

    def after(self, seat: int) -> int:
        seat = (seat + 1) % len(self.hands)
        return self.after(seat) if seat in self.out else seat

    def pass_turn(self) -> None:
        self.turn = self.after(self.turn)
        self.phase = "draw"
        self.turns += 1
        if self.turns >= self.most_turns:
            self.ending = Ending(VOID)


@lru_cache(maxsize=4096)
def _shared(line: tuple[int, str, Piece]) -> tuple[int, str, Piece]:
    """Most lines recur at every table, and a copy of each would be most of a round's growth."""
    return line
