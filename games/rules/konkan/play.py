"""A round of card Konkan."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from games.engine import laying, turns
from games.engine.cards import FRENCH
from games.engine.laying import NORMAL, LayingRound, pieces_of
from games.engine.melds import Meld
from games.engine.notation import Grammar, Move, slashed
from games.engine.pieces import Piece, without
from games.engine.position import Seat
from games.engine.refusal import Reason, Refusal
from games.engine.round import Ending, Score, View
from games.engine.shuffle import Shuffler
from games.engine.turns import Progress

if TYPE_CHECKING:
    from games.rules.konkan.rules import Konkan

KONKAN, HAND = "konkan", "hand"
UNOPENED_SCORES = 100

GRAMMAR = Grammar(FRENCH, laying.SHAPES)

DEALER_DISCARDS = Reason("dealer_discards", "The dealer starts the round by only discarding.")
ALL_LAID = Reason("discard_now", "Your Hand is laid: discard your last card to go out.")
OPEN_FIRST = Reason("not_open", "Open with new melds before you add or swap.")
SHORT = Reason("short_opening", "These melds make {value}, but an opening needs {bar} in one move.")
LAY_THE_TAKEN = Reason(
    "taken_unused", "A taken card must be laid at once in a new meld. Lay it, or undo and draw."
)
TAKE_SPENT = Reason("take_undone", "You have put that card back: draw from the stock.")
NOTHING_TO_UNDO = Reason("nothing_to_undo", "Only a taken card that is still in hand can go back.")
NO_SWAPS = Reason("no_swaps", "At this table jokers stay where they are laid.")

_DEALING = GRAMMAR.all_but("discard", DEALER_DISCARDS)
_ALL_LAID = GRAMMAR.all_but("discard finish", ALL_LAID)
_DRAWING = GRAMMAR.all_but("draw take", turns.DRAW_FIRST)


class KonkanProgress(Progress, kw_only=True):
    # The dealer's first turn, or the end of a Hand that was laid under the bar.
    only_discard: bool = False
    # The player opened in this turn; and has since added to another's meld, or swapped.
    fresh: bool = False
    borrowed: bool = False


class KonkanRound(LayingRound[KonkanProgress]):
    verbs = GRAMMAR.verbs
    endings = (NORMAL, KONKAN, HAND)

    def __init__(self, rules: "Konkan", dealer: int, shuffler: Shuffler) -> None:
        super().__init__(rules.melding(), shuffler)
        self.rules = rules
        self.dealer = dealer
        self.most_reshuffles = rules.most_reshuffles
        self.seats = [Seat() for _ in range(rules.seats)]
        self.progress = KonkanProgress()

    @property
    def owed(self) -> Piece | None:
        """The taken card, while it has yet to go into a new meld."""
        return self.progress.taken if self.rules.options.discard_must_meld else None

    def bar(self, seat: int) -> int | None:
        if self.seats[seat].opened is not None or seat in self.out:
            return None
        return self.rules.bar([each.opened for each in self.seats if each.opened is not None])

    def barred(self) -> Mapping[str, Reason]:
        progress, options = self.progress, self.rules.options
        if self.phase == "draw":
            if not self.discards:
                return _DRAWING | {"take": turns.NOTHING_THROWN}
            # A take that could neither be laid nor put back would leave no move at all.
            spent = progress.undone and options.discard_must_meld
            return _DRAWING | {"take": TAKE_SPENT} if spent else _DRAWING
        if progress.only_discard:
            return _ALL_LAID if progress.fresh else _DEALING
        barred = {"draw": turns.ALREADY_DRAWN, "take": turns.ALREADY_DRAWN}
        if self.seats[self.turn].opened is None:
            barred["add"] = barred["swap"] = OPEN_FIRST
        if not options.joker_swap:
            barred["swap"] = NO_SWAPS
        if not progress.taken or progress.undone:
            barred["undo"] = laying.ONE_UNDONE_TAKE if progress.taken else NOTHING_TO_UNDO
        if self.owed:
            barred["discard"] = LAY_THE_TAKEN
        return barred

    def play_undo(self, move: Move) -> None:
        assert self.progress.taken
        self.put_back(self.progress.taken)

    def play_meld(self, move: Move) -> None:
        rest = self.keep_one(pieces_of(move.melds))
        melds = [self.melding.read(written) for written in move.melds]
        if (bar := self.bar(self.turn)) is not None:
            is_short = sum(map(self.melding.value, melds)) < bar
            goes_out = is_short and len(rest) == 1 and not self.rules.finish_needs_opening
            self._open(melds, None if goes_out else bar)
            self.progress.only_discard = goes_out
        self.lay(melds)
        self.show(f"meld {slashed(melds)}")

    def play_add(self, move: Move) -> None:
        laid, end = self.target(move), self.end_for(move)
        owed = self._spare(move.piece)
        self.change(move, self.melding.added(laid.meld, move.piece, end), laid.closed)
        self.progress.taken = self.progress.taken or owed
        self.progress.borrowed |= laid.seat != self.turn

    def play_swap(self, move: Move) -> None:
        owed = self._spare(move.piece)
        super().play_swap(move)
        self.progress.taken = self.progress.taken or owed
        self.progress.borrowed = True

    def play_finish(self, move: Move) -> None:
        rest = self.less(self.hands[self.turn], [*pieces_of(move.melds), move.piece])
        melds = [self.melding.read(written) for written in move.melds]
        if rest:
            raise self.melding.refusal(laying.LEFT_OVER, rest=" ".join(rest))
        if self.seats[self.turn].opened is None:
            self._open(melds, self.bar(self.turn) if self.rules.finish_needs_opening else None)
        elif self.owed:
            self.check_taken_is_in(melds)
        self.go_out(melds, move.piece, self.rules.finish_kind(self.progress))

    def throw(self, piece: Piece) -> None:
        kind = self.rules.finish_kind(self.progress)
        self.discard(piece)
        if self.hands[self.turn] or self.seats[self.turn].opened is None:
            self.pass_turn()
        else:
            self.ending = Ending(kind, self.turn)

    def lay(self, melds: Sequence[Meld]) -> None:
        if self.progress.opening:
            me = self.seats[self.turn]
            me.opened = (me.opened or 0) + sum(map(self.melding.value, melds))
        super().lay(melds)

    def loose(self) -> Sequence[Piece]:
        return without(self.hands[self.turn], [self.owed] if self.owed else [])

    def score(self, ending: Ending) -> Score:
        score, sides = Score([0] * len(self.seats), [""] * len(self.seats)), self.rules.sides
        if ending.finisher is None:
            return score
        score.points[ending.finisher], factor = self.rules.stakes(ending.kind)
        for number, (seat, hand) in enumerate(zip(self.seats, self.hands, strict=True)):
            if number in self.out or sides[number] == sides[ending.finisher]:
                continue
            if seat.opened is None:
                score.points[number] = factor * UNOPENED_SCORES
            else:
                score.points[number] = factor * self.melding.cost(hand)
                score.shown[number] = " ".join(self.melding.in_order(hand))
        return score

    def public(self) -> View:
        return super().public() | self._table()

    def position(self) -> View:
        return super().position() | self._table()

    def _table(self) -> View:
        seats = enumerate(self.seats)
        shown = [{"opened": seat.opened, "eliminated": n in self.out} for n, seat in seats]
        return {"dealer": self.dealer, "seats": shown}

    def _open(self, melds: Sequence[Meld], bar: int | None) -> None:
        value = sum(map(self.melding.value, melds))
        if bar is not None and value < bar:
            raise Refusal(SHORT, value=value, bar=bar)
        if self.owed:
            self.check_taken_is_in(melds)
        self.progress.opening = self.progress.fresh = True

    def _spare(self, piece: Piece) -> Piece | None:
        """The card still owed once this one has gone onto a meld: its twin may go in its place."""
        if piece == self.owed and piece not in self.loose():
            raise Refusal(LAY_THE_TAKEN)
        return self.owed
