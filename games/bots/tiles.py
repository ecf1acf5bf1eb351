"""Tile KonKan: what the regular bot adds for KonKan mode and picks."""

from collections.abc import Sequence

from games.bots.laying.novice import novice
from games.bots.laying.sight import to_going_out, whole_hand
from games.bots.laying.ten_run import KonkanExpert
from games.bots.laying.tiles import TileExpert
from games.bots.laying.weights import Weights
from games.bots.options import Option
from games.bots.regular import LayingTurn
from games.engine.distance import Distance
from games.engine.melds import Meld
from games.engine.pieces import JOKER, Piece, without
from games.engine.position import Seat
from games.engine.round import Past, View
from games.rules.tiles import finishes, tiles
from games.rules.tiles.play import FREE_PICKS
from games.rules.tiles.rules import Erbil

# A ten-run that lacks more tiles than this is not worth keeping the hand for.
HOPELESS_TEN_RUN = 5

WEIGHTS = Weights(
    luck=0.03,
    adding=1,
    far=1,
    wild=0.3,
    high=0.025,
    opening_outs=4,
    draw=0.2,
    point=0.02,
    prize=0,
    danger_last=1.5,
    danger_meld=0.2,
    danger_else=0.02,
    shed=0.1,
    feed=0.3,
    feed_table=0.6,
    feed_opening=0.018,
    read=0.6,
    opening=1,
    partner_bar=0.5,
    rival_bar=0.01,
    hold=0.01,
    hold_joker=0.1,
    expose=1,
    expose_last=4,
    expose_joker=2,
    bonus=1,
    stranding=0.8,
    konkan=-0.5,
    konkan_behind=5,
)


def beginner(rules: Erbil, view: View) -> str:
    return novice(_turn(rules, view))


def regular(rules: Erbil, view: View) -> str:
    return _turn(rules, view).move()


def options(rules: Erbil, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    expert = KonkanExpert if view["seats"][view["seat"]]["konkan"] else TileExpert
    return expert(rules, view, past, weights).options()


def nearness(rules: Erbil, view: View) -> Distance:
    me, terms = Seat(**view["seats"][view["seat"]]), tiles.melding(view["cap"])
    if me.konkan:
        return finishes.to_konkan(terms, whole_hand(view), me.locks)
    return to_going_out(terms, view, me.opened is not None)


def _turn(rules: Erbil, view: View) -> LayingTurn:
    me = Seat(**view["seats"][view["turn"]])
    return (_InKonkan if me.konkan else _Turn)(rules, me, view)


class _Turn(LayingTurn):
    def __init__(self, rules: Erbil, me: Seat, view: View) -> None:
        super().__init__(tiles.melding(view["cap"]), view)
        self.rules = rules
        self.me = me

    def move(self) -> str:
        # Only a turn that a person began can have short melds down.
        if "undo" in self.can and any(meld.get("provisional") for meld in self.view["melds"]):
            return "undo"
        return super().move()

    def finish(self, hand: Sequence[Piece], using: Sequence[Piece]) -> list[Meld]:
        return super().finish(hand, [])

    def wants(self, piece: Piece) -> bool:
        thrower = Seat(**self.view["seats"][self.view["turn"] - 1])
        if thrower.konkan and not thrower.eliminated and self.me.picks >= FREE_PICKS:
            return bool(self.finish([*self.hand, piece], []))
        return super().wants(piece) or (self.me.opened is not None and self.fits_the_table(piece))


class _InKonkan(_Turn):
    def move(self) -> str:
        if "choose" in self.can:
            return "choose xarbat" if self._lacking(self.hand) > HOPELESS_TEN_RUN else "choose none"
        return super().move()

    def finish(self, hand: Sequence[Piece], using: Sequence[Piece]) -> list[Meld]:
        return finishes.konkan_melds(self.terms, hand, self.me.locks)

    def wants(self, piece: Piece) -> bool:
        hand = [*self.hand, piece]
        return bool(self.finish(hand, [])) or self._lacking(hand) < self._lacking(self.hand)

    def adds(self, fits: list[str]) -> list[str]:
        """It locks only to finish."""
        locks = self.me.locks + 1
        return [
            add
            for add in fits * (locks <= self.rules.most_locks)
            if finishes.konkan_melds(self.terms, without(self.hand, add.split()[-1:]), locks)
        ]

    def spare(self) -> Sequence[Piece]:
        run = self._nearest_ten_run(self.hand).meld.pieces
        outside = without(self.hand, (tile for tile in run if tile != JOKER))
        return [tile for tile in outside if tile != JOKER]

    def _nearest_ten_run(self, hand: Sequence[Piece]) -> finishes.TenRun:
        return min(finishes.ten_runs(self.terms, hand), key=lambda run: run.lacking)

    def _lacking(self, hand: Sequence[Piece]) -> int:
        return self._nearest_ten_run(hand).lacking - hand.count(JOKER)
