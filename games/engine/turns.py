"""The turn that most rummy games share: draw or take one piece, then throw one."""

from abc import abstractmethod
from collections.abc import Sequence

import msgspec

from games.engine.notation import Move
from games.engine.pieces import JOKER, Piece
from games.engine.position import Strict
from games.engine.refusal import BadInput, Reason
from games.engine.round import Round, View

DRAW_FIRST = Reason("draw_first", "Start your turn by drawing, or by taking the last throw.")
ALREADY_DRAWN = Reason("already_drawn", "You have drawn for this turn: end it with a throw.")
NOTHING_THROWN = Reason("nothing_to_take", "Nothing has been thrown yet: draw from the pile.")


class Progress(Strict, kw_only=True):
    """The turn so far."""

    drawn: Piece | None = None
    # A take that can still go back: its piece has not been used, nor changed the player's state.
    taken: Piece | None = None
    undone: bool = False
    # New melds still count toward the opening's score.
    opening: bool = False


class DrawingRound[P: Progress](Round):
    progress: P

    @abstractmethod
    def throw(self, piece: Piece) -> None:
        """End the turn with a piece that the seat holds."""

    def play_draw(self, move: Move | None = None) -> None:
        self.show("draw", self.discards[-1] if self.discards else "")
        if piece := self.draw():
            self.hands[self.turn].append(piece)
            self.progress.drawn, self.phase = piece, "play"

    def play_take(self, move: Move) -> None:
        self.progress.taken = self.discards.pop()
        self.hands[self.turn].append(self.progress.taken)
        self.phase = "play"
        self.show("take", self.progress.taken)

    def play_discard(self, move: Move) -> None:
        self.less(self.rack(self.turn), [move.piece])
        self.throw(move.piece)

    def play_timeout(self, move: Move) -> None:
        self.careful = False
        if self.phase == "draw":
            return self.play_draw()
        if self.progress.taken:
            self.put_back(self.progress.taken)
            self.play_draw()
            if self.ending:
                return None
        hand, drawn, costs = self.hands[self.turn], self.progress.drawn, self.melding.costs
        if drawn and drawn != JOKER and drawn in hand:
            return self.throw(drawn)
        return self.throw(max(hand, key=lambda piece: (piece != JOKER, costs[piece], piece)))

    def put_back(self, piece: Piece) -> None:
        self.give_up([piece])
        self.discards.append(piece)
        self.progress.undone, self.phase = True, "draw"
        self.show("undo", piece)

    def discard(self, piece: Piece, shown_as: str = "") -> None:
        self.give_up([piece])
        self.discards.append(piece)
        self.progress = type(self.progress)()
        self.show(shown_as or f"discard {piece}")

    def give_up(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            self.hands[self.turn].remove(piece)
        if self.progress.taken in pieces:
            self.progress.taken = None

    def position(self) -> View:
        return super().position() | {"progress": msgspec.to_builtins(self.progress)}

    def check(self) -> None:
        super().check()
        has_drawn, taken = self.phase == "play", self.progress.taken
        if taken and not (has_drawn and taken in self.hands[self.turn]):
            raise BadInput("A taken piece must be in the hand of a player who has drawn.")
        if has_drawn and not self.ending and not self.rack(self.turn):
            raise BadInput("A player who has drawn holds at least one piece.")
