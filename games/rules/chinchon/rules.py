"""The match of Chinchón."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from games.engine.melds import Melding
from games.engine.penalties import PenaltyRules
from games.engine.position import Count, Position, Strict, check_seat, set_up
from games.engine.refusal import BadInput
from games.engine.round import Ending, Round
from games.engine.rules import Standing
from games.engine.shuffle import Shuffler
from games.engine.turns import Progress
from games.rules.chinchon.play import CHINCHON, GRAMMAR, HAND_SIZE, MELDINGS, ChinchonRound


class Options(Strict, kw_only=True):
    deck: Annotated[
        Literal[40, 48],
        Meta(title="Cards", description="With 48 there are 8s and 9s between the 7 and the sota."),
    ] = 40
    limit: Annotated[
        Literal[50, 100],
        Meta(title="Limit", description="Over this total you are out; the last one left wins."),
    ] = 100


class ChinchonPosition(Position, kw_only=True):
    dealer: Count | None = None
    progress: Progress | None = None


class Chinchon(PenaltyRules):
    key = "chinchon"
    title = "Chinchón"
    pitch = "Match your seven cards, and close before the others."
    emblem = "12c 12e 12b"
    layout = "chinchon"
    grammar = GRAMMAR
    clock = {"draw": 15, "throw": 25}
    seat_counts = (2, 3, 4)
    position_shape = ChinchonPosition
    options_shape = Options

    def configure(self) -> None:
        self.out_at = self.options.limit + 1

    def deal(self, standing: Standing, shuffler: Shuffler) -> Round:
        round = ChinchonRound(self.melding(), self.seats, standing.out, standing.lead, shuffler)
        round.deal_from(
            round.shuffled(self.supply(), "deal"), round.hand_sizes(self.seats, HAND_SIZE, None)
        )
        round.discards.append(round.stock.pop())
        round.turn = round.after(round.dealer)
        return round

    def set_up(self, given: ChinchonPosition, standing: Standing, shuffler: Shuffler) -> Round:
        dealer = (given.turn - 1) % self.seats if given.dealer is None else given.dealer
        standing.lead = check_seat(dealer, self.seats, "`dealer`")
        self.knock_out(standing, given.each_seat())
        round = ChinchonRound(self.melding(), self.seats, standing.out, standing.lead, shuffler)
        round.progress = given.progress or Progress()
        extra = given.turn if given.phase == "play" else None
        set_up(round, given, self.supply(), round.hand_sizes(self.seats, HAND_SIZE, extra))
        round.check()
        if round.melds and not round.ending:
            raise BadInput("In Chinchón no melds are laid before the close.")
        return round

    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        super().carry(standing, ending, points)
        if ending.kind == CHINCHON and ending.finisher is not None:
            standing.winners = [ending.finisher]

    def melding(self, cap: str | None = None) -> Melding:
        return MELDINGS[self.options.deck]
