"""Card Konkan and Hand."""

from collections.abc import Sequence

from games.bots.regular import LayingTurn
from games.engine.melds import Meld
from games.engine.pieces import Piece
from games.engine.round import View
from games.rules.konkan.rules import Konkan


def regular(rules: Konkan, view: View) -> str:
    return _Turn(rules, view).move()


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
