"""What a round of tile KonKan holds, and what each viewer sees of it."""

from typing import TYPE_CHECKING

import msgspec

from games.engine.laying import NORMAL, LayingRound, pieces_of
from games.engine.melds import Meld
from games.engine.pieces import JOKER, Piece
from games.engine.position import Count, Seat
from games.engine.round import Ending, Laid, Score, View
from games.engine.shuffle import Shuffler
from games.engine.turns import Progress
from games.rules.tiles import finishes, tiles

if TYPE_CHECKING:
    from games.rules.tiles.rules import Erbil

SNEAKY, KONKAN, KONKAN_TEN = "sneaky", "konkan", "konkan-10"

UNOPENED_PAYS = 100
UNOPENED_PAYS_KONKAN = 200
KONKAN_SURCHARGE = 100
STOLEN_JOKER_COST = 2


class TileProgress(Progress, kw_only=True):
    moves: Count = 0


class TileState(LayingRound[TileProgress]):
    """Provisional melds stay in their owner's hand here, so that nothing public can show them."""

    phases = ("draw", "play", "choose")
    endings = (NORMAL, SNEAKY, KONKAN, KONKAN_TEN)

    def __init__(self, rules: "Erbil", cap: Piece, captain: int, shuffler: Shuffler) -> None:
        super().__init__(tiles.melding(cap), shuffler)
        self.rules = rules
        self.cap = cap
        self.captain = captain
        self.seats = [Seat() for _ in range(rules.seats)]
        self.progress = TileProgress()
        self.provisional: list[Meld] = []
        # The top discard was the throw of an eliminating turn.
        self.sealed = False

    @property
    def decision(self) -> object:
        return self.turns, self.phase == "choose"

    def rack(self, seat: int) -> list[Piece]:
        hand = self.hands[seat]
        if not self.provisional or seat != self.turn:
            return hand
        return self.less(hand, pieces_of(self.provisional))

    def arrange(self, seat: int) -> list[Meld]:
        me = self.seats[seat]
        if me.konkan and (melds := finishes.konkan_melds(self.melding, self.rack(seat), me.locks)):
            return melds
        return super().arrange(seat)

    def as_laid(self, seat: int, meld: Meld) -> list[Meld]:
        is_ten_run = self.seats[seat].konkan and len(meld.pieces) == tiles.TEN_RUN
        return [meld] if is_ten_run else super().as_laid(seat, meld)

    def force_konkan(self, chooser: int) -> None:
        for seat in self.seats[chooser % 2 :: 2]:
            seat.konkan = True
        self.turn, self.phase = chooser, "choose"

    def bar(self, seat: int) -> int | None:
        if not self.seats[seat].is_unopened or self.seats[seat].eliminated:
            return None
        theirs = [each.opened for each in self.seats[1 - seat % 2 :: 2]]
        scores = [score for score in theirs if score is not None]
        if len(scores) == len(theirs):
            return max(scores) + 1
        if self.seats[seat - 2].opened is not None:
            return self.rules.opening_after_partner
        if scores and self.rules.options.bar_rises_early:
            return max(scores) + 1
        return self.rules.opening

    def score(self, ending: Ending) -> Score:
        score = Score([0] * len(self.seats), [""] * len(self.seats))
        if ending.finisher is None:
            return score
        by_konkan = ending.kind == KONKAN
        for number in range(1 - ending.finisher % 2, len(self.seats), 2):
            seat, hand = self.seats[number], self.hands[number]
            if seat.opened is None or seat.eliminated:
                score.points[number] = UNOPENED_PAYS_KONKAN if by_konkan else UNOPENED_PAYS
                continue
            surcharge = KONKAN_SURCHARGE * (by_konkan and self.rules.options.konkan_surcharge)
            rebate = min(seat.stolen, hand.count(JOKER)) * (tiles.JOKER_COST - STOLEN_JOKER_COST)
            score.points[number] = self.melding.cost(hand) - rebate + surcharge
            score.shown[number] = " ".join(self.melding.in_order(hand))
        return score

    def public(self) -> View:
        view = super().public()
        view["cap"] = self.cap
        view["joker"] = tiles.joker_face(self.cap)
        view["captain"] = self.captain
        view["seats"] = [
            {
                "opened": seat.opened,
                "konkan": seat.konkan,
                "eliminated": seat.eliminated,
                "locks": seat.locks,
                "picks": seat.picks,
            }
            for seat in self.seats
        ]
        return view

    def private(self, seat: int) -> View:
        view = super().private(seat)
        if self.provisional and seat == self.turn:
            view["melds"] = [laid.shown for laid in self.melds] + [
                self._provisional(meld) | {"value": self.melding.value(meld)}
                for meld in self.provisional
            ]
        return view

    def position(self) -> View:
        position = super().position()
        position["melds"] += map(self._provisional, self.provisional)
        return position | {
            "cap": self.cap,
            "captain": self.captain,
            "seats": msgspec.to_builtins(self.seats),
            "sealed": self.sealed,
        }

    def _provisional(self, meld: Meld) -> View:
        return Laid.of(self.turn, meld).shown | {"provisional": True}
