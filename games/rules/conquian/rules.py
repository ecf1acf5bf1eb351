"""The match of Conquian."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from games.engine.melds import Melding
from games.engine.position import Count, Position, Strict, check_seat, set_up
from games.engine.refusal import BadInput
from games.engine.round import Ending, Round
from games.engine.rules import OVER, Rules, Standing
from games.engine.shuffle import Shuffler
from games.rules.conquian.play import GRAMMAR, HAND_SIZES, MELDING, ConquianRound


class Options(Strict, kw_only=True):
    wins: Annotated[
        Literal[1, 2, 3, 5],
        Meta(title="Rounds to win", description="The first to win this many rounds wins."),
    ] = 1
    forcing: Annotated[
        bool,
        Meta(
            title="Forcing",
            description="A passed card that fits your table can be forced on you. "
            "The Mexican game is played without it.",
        ),
    ] = True


class ConquianPosition(Position, kw_only=True):
    dealer: Count | None = None
    offered_by: Count | None = None
    passer: Count | None = None


class Conquian(Rules):
    key = "conquian"
    title = "Conquian"
    pitch = "The oldest rummy: meld the face-up card, or pass it."
    emblem = "7o 10o 11o"
    layout = "conquian"
    grammar = GRAMMAR
    # A table is rearranged on the first of these.
    clock = {"draw": 40, "throw": 20}
    seat_counts = (2, 3, 4)
    position_shape = ConquianPosition
    options_shape = Options

    def configure(self) -> None:
        self.hand_sizes = [HAND_SIZES[self.seats]] * self.seats

    def deal(self, standing: Standing, shuffler: Shuffler) -> Round:
        round = ConquianRound(self.seats, self.options.forcing, standing.lead, shuffler)
        round.deal_from(round.shuffled(self.supply(), "deal"), self.hand_sizes)
        round.turn = round.after(round.dealer)
        round.turn_up()
        return round

    def set_up(self, given: ConquianPosition, standing: Standing, shuffler: Shuffler) -> Round:
        def seat(field: str) -> int:
            named = getattr(given, field)
            before = (given.turn - 1) % self.seats
            return check_seat(before if named is None else named, self.seats, f"`{field}`")

        standing.lead = seat("dealer")
        round = ConquianRound(self.seats, self.options.forcing, standing.lead, shuffler)
        set_up(round, given, self.supply(), self.hand_sizes)
        round.check()
        round.offered_by = seat("offered_by")
        round.passer = seat("passer") if round.phase == "force" else None
        if round.ending:
            return round
        if round.phase in ("force", "forced"):
            victim = round.turn if round.passer is None else round.passer
            if not (round.discards and round.as_it_fits(victim)):
                raise BadInput("Only a face-up card that fits the passer's table can be forced.")
        elif round.phase == "play" and not round.hands[round.turn]:
            raise BadInput("A player who is to discard holds at least one card.")
        elif round.phase == "draw" and not round.discards:
            round.turn_up()
        return round

    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        standing.lead = (standing.lead + 1) % self.seats
        if ending.finisher is not None:
            standing.totals[ending.finisher] += 1
            standing.round += 1

    def stage(self, standing: Standing) -> str:
        return OVER if max(standing.totals) >= self.options.wins else "round"

    def winners(self, standing: Standing) -> list[int]:
        most = max(standing.totals)
        return [standing.totals.index(most)] if standing.totals.count(most) == 1 else []

    def melding(self, cap: str | None = None) -> Melding:
        return MELDING
