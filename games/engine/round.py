"""One round of any game: the piles, the turn, and the questions that every game answers.

A round changes in place, for speed, so each move makes all its checks before its first change.
It must end: every turn is bounded, and so are the turns and the reshuffles.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from games.engine import solver
from games.engine.melds import Meld, Melding
from games.engine.notation import Move
from games.engine.pieces import Piece
from games.engine.refusal import Reason, Refusal
from games.engine.shuffle import Shuffler

type View = dict[str, Any]
# What everyone at the table saw happen, in order: (seat, move).
type Seen = list[tuple[int | None, str]]

MOST_TURNS = 400
VOID = "void"

NOT_HELD = Reason("not_in_hand", "You do not hold {piece}.")
NOT_HELD_TWICE = Reason("not_in_hand", "You do not hold that many of {piece}.")
NO_SUCH_MELD = Reason("no_such_meld", "There is no meld {number} on the table.")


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
    most_reshuffles: ClassVar[int] = 3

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

    def target(self, move: Move) -> Laid:
        if not 1 <= move.target <= len(self.melds):
            raise Refusal(NO_SUCH_MELD, number=move.target)
        return self.melds[move.target - 1]

    def draw(self) -> Piece | None:
        """The top of the stock, rebuilt if need be; None when that voids the round instead."""
        if not self.stock:
            if self.reshuffles >= self.most_reshuffles or len(self.discards) < 2:
                self.ending = Ending(VOID)
                return None
            self.reshuffles += 1
            pile = self.shuffler.shuffled(self.discards[:-1], f"reshuffle {self.reshuffles}")
            self.stock = pile[::-1]
            del self.discards[:-1]
            self.seen.append((None, "reshuffle"))
        return self.stock.pop()

    def pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.hands)
        self.phase = "draw"
        self.turns += 1
        if self.turns >= MOST_TURNS:
            self.ending = Ending(VOID)
