"""Card Konkan and Hand."""

from collections.abc import Sequence

from games.bots.novice import novice
from games.bots.options import Option
from games.bots.regular import LayingTurn
from games.bots.sight import to_going_out
from games.engine.distance import Distance
from games.engine.melds import Meld
from games.engine.pieces import Piece
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.rules.konkan.rules import Konkan


def beginner(rules: Konkan, view: View) -> str:
    return novice(_Turn(rules, view))


def regular(rules: Konkan, view: View) -> str:
    return _Turn(rules, view).move()


def options(rules: Konkan, view: View, past: Past) -> list[Option]:
    best = regular(rules, view)
    moves = [verb for verb in ("draw", "take") if verb in view["can"]]
    if "discard" in view["can"]:
        moves += [f"discard {piece}" for piece in sorted(set(view["hand"].split()))]
    usual = Reason("usual", "This is the usual move here.")
    return [Option(move, float(move == best), usual) for move in dict.fromkeys([best, *moves])]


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
