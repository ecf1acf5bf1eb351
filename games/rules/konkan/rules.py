"""The match of card Konkan."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from games.engine.cards import FRENCH
from games.engine.laying import NORMAL
from games.engine.melds import Melding
from games.engine.penalties import PenaltyRules
from games.engine.pieces import JOKER, Piece
from games.engine.position import Count, Position, Strict, check_seat, set_up
from games.engine.refusal import BadInput
from games.engine.round import Round
from games.engine.rules import Standing
from games.engine.shuffle import Shuffler
from games.rules.konkan.play import GRAMMAR, KONKAN, KonkanProgress, KonkanRound

HAND_SIZE = 14
OUT_AT = 101
KONKAN_SCORES = -10

MELDING = Melding(
    FRENCH,
    FRENCH.faces,
    values=(11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11),
    longest=FRENCH.ranks,
    least_real=1,
    joker_cost=25,
    loose_sets=((3, 1), (3, 2), (4, 1), (4, 2)),
)


class HouseRules(Strict, kw_only=True):
    discard_must_meld: Annotated[
        bool,
        Meta(
            title="Take only to meld",
            description="A discard may be taken only to lay it at once in a new meld.",
        ),
    ] = True
    joker_swap: Annotated[
        bool,
        Meta(title="Joker swap", description="An open player may swap a table joker for its card."),
    ] = True


class PartnersOption(HouseRules, kw_only=True):
    partners: Annotated[
        bool,
        Meta(title="Partners", description="Four play in two teams, which add their scores."),
    ] = False


class Options(PartnersOption, kw_only=True):
    rounds: Annotated[
        Literal[3, 5, 7] | None,
        Meta(
            title="Rounds",
            description="The lowest total wins; in a knock-out, the last one left.",
            extra={"none": "Knock-out"},
        ),
    ] = None
    konkan_bonus: Annotated[
        bool,
        Meta(title="Konkan bonus", description="Opening and going out in one turn scores −10."),
    ] = True


class KonkanPosition(Position, kw_only=True):
    dealer: Count | None = None
    progress: KonkanProgress | None = None


class Konkan(PenaltyRules):
    key = "konkan"
    title = "Card Konkan"
    pitch = "Open, go out, and be the last one left."
    emblem = "10H JH *"
    layout = "konkan"
    grammar = GRAMMAR
    clock = {"draw": 15, "throw": 40}
    seat_counts: ClassVar[tuple[int, ...]] = (4, 2, 3)
    position_shape = KonkanPosition
    options_shape: ClassVar[type[Strict]] = Options

    opening: int = 51
    most_reshuffles = Round.most_reshuffles
    finish_needs_opening = True

    def configure(self) -> None:
        if self.partners and self.seats != 4:
            raise BadInput(f"`partners` needs 4 seats, not {self.seats}.")
        self.rounds = self.options.rounds
        self.out_at = None if self.rounds else OUT_AT * self.sides.count(0)

    @property
    def partners(self) -> bool:
        return bool(self.options.partners)

    @property
    def sides(self) -> list[int]:
        return [0, 1, 0, 1] if self.partners else super().sides

    def bar(self, openings: Sequence[int]) -> int:
        return self.opening

    def finish_kind(self, turn: KonkanProgress) -> str:
        return KONKAN if turn.fresh else NORMAL

    def stakes(self, kind: str) -> tuple[int, int]:
        """What the finisher scores, and what the others' scores are multiplied by."""
        return KONKAN_SCORES if kind == KONKAN and self.options.konkan_bonus else 0, 1

    def deal(self, standing: Standing, shuffler: Shuffler) -> Round:
        round = KonkanRound(self, standing.lead, shuffler)
        round.out = standing.out
        round.deal_from(
            round.shuffled(self.supply(), "deal"),
            round.hand_sizes(self.seats, HAND_SIZE, round.dealer),
        )
        round.turn, round.phase, round.progress.only_discard = round.dealer, "play", True
        return round

    def set_up(self, given: KonkanPosition, standing: Standing, shuffler: Shuffler) -> Round:
        dealer = given.turn if given.dealer is None else given.dealer
        standing.lead = check_seat(dealer, self.seats, "`dealer`")
        round = KonkanRound(self, standing.lead, shuffler)
        round.seats = given.each_seat()
        round.progress = given.progress or KonkanProgress()
        self.knock_out(standing, round.seats)
        round.out = standing.out
        extra = given.turn if given.phase == "play" else None
        set_up(round, given, self.supply(), round.hand_sizes(self.seats, HAND_SIZE, extra))
        round.check()
        return round

    def melding(self, cap: str | None = None) -> Melding:
        return MELDING

    def supply(self, cap: str | None = None) -> list[Piece]:
        return [*FRENCH.faces, *FRENCH.faces, JOKER, JOKER]
