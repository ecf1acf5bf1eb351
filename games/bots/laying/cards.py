"""The expert at card Konkan and Hand: what their stakes and house rules change."""

from collections.abc import Sequence

from games.bots.laying import reasons
from games.bots.laying.expert import GOING_OUT, Expert
from games.bots.laying.lays import Lay
from games.bots.laying.weights import Weights
from games.engine.distance import to_finish
from games.engine.laying import NORMAL
from games.engine.melds import SHORTEST
from games.engine.pieces import JOKER, Piece
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.rules.konkan.play import UNOPENED_SCORES, KonkanProgress
from games.rules.konkan.rules import HAND_SIZE, Konkan

# About what the loser of a round pays.
USUAL_LOSS = 25
# From this worth, the bonus is named as the reason to wait.
NOTABLE = 0.1


class CardExpert(Expert):
    unopened_pays = UNOPENED_SCORES

    def __init__(self, rules: Konkan, view: View, past: Past, weights: Weights) -> None:
        self.must_meld = rules.options.discard_must_meld
        self.takes_to_add, self.may_steal = not self.must_meld, rules.options.joker_swap
        super().__init__(rules, view, past, weights)
        self.rules = rules
        usual, _ = rules.stakes(NORMAL)
        at_once, factor = rules.stakes(rules.finish_kind(KonkanProgress(fresh=True)))
        self.point /= 1 - weights.prize * usual
        self.bonus = usual - at_once + (factor - 1) * USUAL_LOSS
        self.bonus_chances: dict[tuple[Piece, ...], float] = {}

    def goes_out(self, lay: Lay) -> bool:
        return not self.rules.finish_needs_opening

    def feeds(self, piece: Piece) -> float:
        rivals = self.rivals
        ends_it = rivals.next in rivals.opponents and rivals.counts[rivals.next] == SHORTEST
        last = self.weights.feed_last * rivals.would_meld(piece) if ends_it else 0
        return super().feeds(piece) + min(last, GOING_OUT / 2)

    def opening_worth(self, hand: Sequence[Piece], lay: Lay) -> float:
        worth = -self.bonus_forgone(hand)
        if not all(map(self.rivals.is_open, self.rivals.opponents)):
            raised = self.rules.bar([lay.value]) - (self.bar or 0)
            worth += self.weights.rival_bar * max(0, raised)
        return worth

    def why_lay(self, hand: Sequence[Piece], lay: Lay, worth: float) -> Reason:
        if not self.is_open and worth < 0 and self.bonus_forgone(hand) >= NOTABLE:
            return reasons.HOLD_BONUS
        return super().why_lay(hand, lay, worth)

    def bonus_forgone(self, hand: Sequence[Piece]) -> float:
        """The worth of the chance to go out in one turn, if the hand stays shut for another."""
        if (held := tuple(hand)) not in self.bonus_chances:
            missing, outs = to_finish(self.terms, hand, HAND_SIZE)
            turns = max(1, missing)
            self.bonus_chances[held] = self.rivals.share({*outs, JOKER}) ** turns / turns
        return self.weights.bonus * self.point * self.bonus * self.bonus_chances[held]
