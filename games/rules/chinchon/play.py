"""A round of Chinchón. Melds stay in hand until someone closes."""

from collections.abc import Mapping, Sequence

from games.engine import notation, solver, turns
from games.engine.cards import SPANISH_40, SPANISH_48
from games.engine.melds import Melding
from games.engine.notation import Grammar, Move
from games.engine.pieces import Piece, without
from games.engine.refusal import Reason, Refusal
from games.engine.round import Ending, Laid, Score, View
from games.engine.shuffle import Shuffler
from games.engine.solver import deadwood
from games.engine.turns import DrawingRound, Progress

CLOSE, CHINCHON = "close", "chinchon"
HAND_SIZE = 7
MOST_TO_CLOSE = 5
CLEAN_CLOSE_SCORES = -10
TURNS_EACH = 50

MELDINGS = {
    40: Melding(SPANISH_40, SPANISH_40.faces, (*range(1, 8), 10, 10, 10), SPANISH_40.ranks),
    48: Melding(SPANISH_48, SPANISH_48.faces, (*range(1, 10), 10, 10, 10), SPANISH_48.ranks),
}
GRAMMAR = Grammar(
    SPANISH_48,
    {
        "draw": notation.BARE,
        "take": notation.BARE,
        "discard": notation.PIECE,
        "close": notation.PIECE,
    },
)

TOO_HIGH = Reason(
    "too_high", "Your unmatched cards would total {total}: you may close only with {most} or less."
)

_DRAWING = GRAMMAR.all_but("draw take", turns.DRAW_FIRST)
_THROWING = GRAMMAR.all_but("discard close", turns.ALREADY_DRAWN)


def is_chinchon(terms: Melding, hand: Sequence[Piece]) -> bool:
    melds = solver.arrange(terms, hand).melds
    return [len(meld.pieces) for meld in melds] == [len(hand)] == [HAND_SIZE]


class ChinchonRound(DrawingRound[Progress]):
    verbs = GRAMMAR.verbs
    endings = (CLOSE, CHINCHON)

    def __init__(
        self, terms: Melding, seats: int, out: frozenset[int], dealer: int, shuffler: Shuffler
    ) -> None:
        super().__init__(terms, shuffler)
        self.out = out
        self.dealer = dealer
        self.most_turns = TURNS_EACH * (seats - len(out))
        self.progress = Progress()

    def barred(self) -> Mapping[str, Reason]:
        if self.phase == "play":
            return _THROWING
        return _DRAWING if self.discards else _DRAWING | {"take": turns.NOTHING_THROWN}

    def play_close(self, move: Move) -> None:
        hand = self.less(self.hands[self.turn], [move.piece])
        if (total := deadwood(self.melding, hand)) > MOST_TO_CLOSE:
            raise Refusal(TOO_HIGH, total=total, most=MOST_TO_CLOSE)
        self.discard(move.piece, move.text)
        self.ending = Ending(CHINCHON if is_chinchon(self.melding, hand) else CLOSE, self.turn)
        for seat, held in enumerate(self.hands):
            melds, self.hands[seat], _ = solver.arrange(self.melding, held)
            self.melds += [Laid.of(seat, meld) for meld in melds]

    def throw(self, piece: Piece) -> None:
        self.discard(piece)
        self.pass_turn()

    def score(self, ending: Ending) -> Score:
        score = Score([0] * len(self.hands), [""] * len(self.hands))
        if ending.kind == CLOSE:
            for seat, hand in enumerate(self.hands):
                clean = seat == ending.finisher and not hand
                score.points[seat] = CLEAN_CLOSE_SCORES if clean else self.melding.cost(hand)
                score.shown[seat] = " ".join(self.melding.in_order(hand))
        return score

    def public(self) -> View:
        return super().public() | self._table()

    def private(self, seat: int) -> View:
        view, hand, terms = super().private(seat), self.hands[seat], self.melding
        after = {}
        if "close" in view["can"]:
            after = {card: deadwood(terms, without(hand, [card])) for card in hand}
        closers = [card for card, total in after.items() if total <= MOST_TO_CLOSE]
        closers.sort(key=lambda card: (after[card], not is_chinchon(terms, without(hand, [card]))))
        return view | {
            "unmatched": min(after.values()) if after else deadwood(terms, hand),
            "unmatched_after": after,
            "fits": [f"close {card}" for card in closers],
        }

    def position(self) -> View:
        return super().position() | self._table()

    def _table(self) -> View:
        seats = [{"eliminated": seat in self.out} for seat in range(len(self.hands))]
        return {"dealer": self.dealer, "seats": seats}
