"""Games in which melds are laid during play, added to, and robbed of their jokers."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from games.engine import notation, solver
from games.engine.melds import Meld
from games.engine.notation import ENDS, Move, going_out
from games.engine.pieces import JOKER, Piece
from games.engine.refusal import Reason, Refusal
from games.engine.round import Ending, Laid, View
from games.engine.turns import DrawingRound, Progress

NORMAL = "normal"

SHAPES = {
    "draw": notation.BARE,
    "take": notation.BARE,
    "meld": notation.MELDS,
    "add": notation.ONTO_END,
    "swap": notation.ONTO,
    "undo": notation.BARE,
    "discard": notation.PIECE,
    "finish": notation.GOING_OUT,
}

KEEP_ONE = Reason("keep_one", "One {noun} must always be left to throw.")
NO_SUCH_MELD = Reason("no_such_meld", "There is no meld {number} on the table.")
CLOSED_END = Reason("closed_end", "A lock has closed that end of the run to everyone.")
USE_THE_TAKEN = Reason("taken_unused", "Your melds must include the {noun} that you took, {piece}.")
ONE_UNDONE_TAKE = Reason("take_undone", "A taken {noun} can be put back only once in a turn.")
LEFT_OVER = Reason("not_finished", "To finish, meld all but the {noun} you throw. Left: {rest}.")


def pieces_of(melds: Iterable[Meld | notation.Written]) -> list[Piece]:
    return [piece for meld in melds for piece in meld.pieces]


class LayingRound[P: Progress](DrawingRound[P]):
    @abstractmethod
    def bar(self, seat: int) -> int | None:
        """What the seat's opening must reach; None once it is open, or cannot open."""

    def play_swap(self, move: Move) -> None:
        laid = self.target(move)
        self.less(self.rack(self.turn), [move.piece])
        self.change(move, self.melding.swapped(laid.meld, move.piece), laid.closed)
        self.hands[self.turn].append(JOKER)

    def target(self, move: Move) -> Laid:
        if not 1 <= move.target <= len(self.melds):
            raise Refusal(NO_SUCH_MELD, number=move.target)
        return self.melds[move.target - 1]

    def end_for(self, move: Move) -> str:
        """The end of its target that an add goes on."""
        laid, asked = self.target(move), [move.word] if move.word else ENDS
        self.keep_one([move.piece])
        fitting = set(self.melding.fits(laid.meld).adds.get(move.piece, ())).intersection(asked)
        if fitting and fitting.issubset(laid.closed):
            raise Refusal(CLOSED_END)
        return self.melding.end_for(laid.meld, move.piece, set(asked).difference(laid.closed))

    def keep_one(self, used: Iterable[Piece]) -> list[Piece]:
        if not (rest := self.less(self.rack(self.turn), used)):
            raise self.melding.refusal(KEEP_ONE)
        return rest

    def check_taken_is_in(self, melds: Iterable[Meld]) -> None:
        if self.progress.taken and self.progress.taken not in pieces_of(melds):
            raise self.melding.refusal(USE_THE_TAKEN, piece=self.progress.taken)

    def lay(self, melds: Sequence[Meld]) -> None:
        self.give_up(pieces_of(melds))
        self.melds += [Laid.of(self.turn, meld) for meld in melds]

    def change(self, move: Move, meld: Meld, closed: tuple[str, ...]) -> None:
        self.melds[move.target - 1] = Laid.of(self.target(move).seat, meld, closed)
        self.progress.opening = False
        self.give_up([move.piece])
        self.show(move.text)

    def go_out(self, melds: Sequence[Meld], last: Piece, kind: str) -> None:
        self.lay(melds)
        self.discard(last, going_out(melds, last))
        self.ending = Ending(kind, self.turn)

    def private(self, seat: int) -> View:
        view = super().private(seat)
        view["bar"] = self.bar(seat)
        view["taken"] = self.progress.taken if seat == self.turn else None
        view["fits"] = self._fits(view["can"]) if self.melds and view["can"] else []
        return view

    def arrange(self, seat: int) -> list[Meld]:
        return solver.leaving_one(self.melding, self.rack(seat)) or super().arrange(seat)

    def loose(self) -> Sequence[Piece]:
        """The pieces that the seat to act may add or swap."""
        return self.hands[self.turn]

    def _fits(self, can: list[str]) -> list[str]:
        loose, moves = self.loose(), []
        may_add, may_swap = "add" in can and len(self.hands[self.turn]) > 1, "swap" in can
        for number, laid in enumerate(self.melds, 1):
            adds, swaps = self.melding.fits(laid.meld)
            if may_swap:
                moves += [f"swap {number} {piece}" for piece in swaps if piece in loose]
            for piece, ends in adds.items() if may_add else ():
                if piece in loose:
                    named = [f" {end}" * (len(ends) > 1) for end in ends if end not in laid.closed]
                    moves += [f"add {number}{end} {piece}" for end in named]
        return moves
