"""The expert's turn: every real alternative of a decision, with its worth and its reason."""

from collections.abc import Iterator, Mapping, Sequence

from games.bots.laying import reasons
from games.bots.laying.judge import Judge, Throw
from games.bots.laying.lays import Lay
from games.bots.options import Option
from games.engine.pieces import JOKER, Piece
from games.engine.refusal import Reason

GOING_OUT = 4.0
# A move that throws the round away, and one that only has to be taken back.
BLUNDER, WASTED = 4.0, 1.0
STEALING = 1.0
# From this chance that an opponent goes out, it is named as the reason to lay.
ALARM = 0.08

# By the part of a throw's worth that sets it apart: from the next best, or from the best.
FOR_A_THROW = reasons.THROW_LOOSE, reasons.THROW_OPENING, reasons.THROW_SAFE, reasons.THROW_COSTLY
AGAINST_A_THROW = (
    reasons.THROW_USEFUL,
    reasons.THROW_USEFUL,
    reasons.THROW_FEEDS,
    reasons.THROW_CHEAP,
)


class Expert(Judge):
    # Whether a taken piece must go into a new meld in this turn.
    must_meld: bool

    def options(self) -> list[Option]:
        hand = self.view["hand"].split()
        found = self.drawing(hand) if "draw" in self.view["can"] else self.playing(hand)
        return sorted(found, key=lambda option: -option.worth)

    def option(self, move: str, worth: float, reason: Reason, **details: object) -> Option:
        return Option(move, worth, reason, self.terms.deck.terms | details)

    def drawing(self, hand: Sequence[Piece]) -> Iterator[Option]:
        if "take" not in self.view["can"]:
            yield self.option("draw", 0, reasons.DRAW_ONLY)
            return
        top = self.view["discards"].split()[-1]
        yield self.option("draw", 0, reasons.DRAW, piece=top)
        yield self.option("take", *self.taking([*hand, top], top), piece=top)

    def taking(self, hand: Sequence[Piece], top: Piece) -> tuple[float, Reason]:
        """What the hand that holds the top discard gains over one that draws."""
        found = self.lays(hand, top if self.must_meld else None)
        if finish(hand, found):
            return GOING_OUT, reasons.TAKE_OUT
        if self.must_meld and not found:
            return self.unusable(hand)
        prospects = self.prospects(hand, self.table)
        kept = max(prospects.values())
        gain = kept - prospects[top] - self.weights.draw
        if not self.must_meld:
            return gain, reasons.TAKE_NEARER if gain > 0 else reasons.TAKE_LITTLE
        anyway = max((lay.worth for lay in self.lays(hand[:-1], None)), default=0)
        worth = gain + self.best_lay(hand, found, kept).worth - max(0, anyway)
        if worth > 0:
            return worth, reasons.TAKE_NEARER if self.is_open else reasons.TAKE_OPEN
        return worth, reasons.TAKE_EARLY if gain > 0 else reasons.TAKE_LITTLE

    def unusable(self, hand: Sequence[Piece]) -> tuple[float, Reason]:
        """The worth of a take that must be melded and cannot be."""
        return -WASTED, reasons.TAKE_UNUSABLE

    def playing(self, hand: Sequence[Piece]) -> Iterator[Option]:
        can, taken = self.view["can"], self.view["taken"]
        owed = taken if self.must_meld else None
        found = self.lays(hand, owed) if "meld" in can else []
        throws = self.throws(hand, can_open=bool(found))
        forgone = 0.0
        if out := finish(hand, found):
            yield self.option(out.first_move(hand), 0, reasons.GO_OUT)
            forgone = GOING_OUT
        elif self.regrets(hand, found) and "undo" in can:
            yield self.option("undo", 0, reasons.PUT_BACK, piece=taken)
            forgone = BLUNDER
        elif steal := next((move for move in self.view["fits"] if move.startswith("swap")), None):
            yield self.option(steal, 0, reasons.STEAL, piece=steal.split()[-1])
            forgone = STEALING
        elif found:
            lay = self.best_lay(hand, found, max(throws.values()).prospects)
            forgone = BLUNDER if owed else max(0, lay.worth)
            worth, pieces = 0 if owed else min(0, lay.worth), " ".join(lay.pieces)
            reason = reasons.LAY_TAKEN if owed and self.is_open else self.why_lay(hand, lay, worth)
            yield self.option(lay.first_move(hand), worth, reason, pieces=pieces)
        if "discard" in can:
            yield from self.throwing(throws, forgone)

    def regrets(self, hand: Sequence[Piece], found: Sequence[Lay]) -> bool:
        """Whether the taken piece should go back, now that the hand cannot go out."""
        return bool(self.view["taken"] and self.must_meld and not found)

    def why_lay(self, hand: Sequence[Piece], lay: Lay, worth: float) -> Reason:
        if worth < 0:
            return reasons.HOLD
        if self.danger >= ALARM:
            return reasons.LAY_DANGER
        return reasons.LAY if self.is_open else reasons.OPEN

    def throwing(self, throws: Mapping[Piece, Throw], forgone: float = 0) -> Iterator[Option]:
        """The best throw is worth nothing, less what it forgoes."""
        ranked = sorted(throws, key=lambda piece: -sum(throws[piece]))
        best = throws[ranked[0]]
        for piece in ranked:
            if self.view["hand"] == piece and self.is_open and not forgone:
                reason = reasons.GO_OUT
            elif forgone:
                reason = reasons.THROW_FORGOES
            elif piece == ranked[0]:
                loosest = max(throws.values())
                reason = FOR_A_THROW[_widest(best, loosest) if loosest[0] > best[0] else 0]
            else:
                apart = AGAINST_A_THROW[_widest(best, throws[piece])]
                reason = reasons.THROW_JOKER if piece == JOKER else apart
            worth, cost = sum(throws[piece]) - sum(best) - forgone, self.terms.costs[piece]
            yield self.option(f"discard {piece}", worth, reason, piece=piece, cost=cost)


def finish(hand: Sequence[Piece], found: Sequence[Lay]) -> Lay | None:
    """A way to go out; without adds if it can be, since they may forfeit a bonus."""
    whole = (lay for lay in found if len(lay.pieces) == len(hand) - 1)
    return min(whole, key=lambda lay: len(lay.adds), default=None)


def _widest(better: Throw, worse: Throw) -> int:
    return max(range(len(better)), key=lambda part: better[part] - worse[part])
