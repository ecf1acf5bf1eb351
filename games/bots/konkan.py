"""Card Konkan and Hand."""

from collections.abc import Sequence

from games.bots.laying.cards import CardExpert
from games.bots.laying.novice import novice
from games.bots.laying.sight import to_going_out
from games.bots.laying.weights import Weights
from games.bots.options import Option
from games.bots.regular import LayingTurn
from games.engine.distance import Distance
from games.engine.melds import Meld
from games.engine.pieces import Piece
from games.engine.round import Past, View
from games.rules.konkan.rules import Konkan

WEIGHTS = Weights(
    luck=0.0304,
    adding=0.517,
    far=0.888,
    wild=0.332,
    high=0.0156,
    opening_outs=3.72,
    draw=0.199,
    point=0.22,
    prize=0.0457,
    danger_last=1.14,
    danger_meld=0.165,
    danger_else=0.0142,
    shed=0.0666,
    feed=0.323,
    feed_table=0.71,
    feed_opening=0.00953,
    read=0.733,
    opening=0.0951,
    partner_bar=0,
    rival_bar=0.0295,
    hold=0.0211,
    hold_joker=0.0653,
    expose=0.613,
    expose_last=2.4,
    expose_joker=2.55,
    bonus=1.09,
    stranding=0.841,
    feed_last=5.29,
)


def beginner(rules: Konkan, view: View) -> str:
    return novice(_Turn(rules, view))


def regular(rules: Konkan, view: View) -> str:
    return _Turn(rules, view).move()


def options(rules: Konkan, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    return CardExpert(rules, view, past, weights).options()


def nearness(rules: Konkan, view: View) -> Distance:
    return to_going_out(rules.melding(), view, view["bar"] is None)


class _Turn(LayingTurn):
    def __init__(self, rules: Konkan, view: View) -> None:
        super().__init__(rules.melding(), view)
        self.rules = rules
        if not rules.options.discard_must_meld:
            self.owed = []

    def finish(self, hand: Sequence[Piece], using: Sequence[Piece]) -> list[Meld]:
        melds = super().finish(hand, using)
        least = (self.view["bar"] or 0) * self.rules.finish_needs_opening
        return melds if sum(map(self.terms.value, melds)) >= least else []

    def wants(self, piece: Piece) -> bool:
        takes_freely = self.view["bar"] is None and not self.rules.options.discard_must_meld
        return super().wants(piece) or (takes_freely and self.fits_the_table(piece))
