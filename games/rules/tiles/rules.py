"""The match of tile KonKan, as played in Erbil, and its variants."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from games.engine.melds import Melding
from games.engine.pieces import Piece
from games.engine.position import Strict
from games.engine.round import Ending, Round
from games.engine.rules import OVER, Rules, Standing
from games.engine.shuffle import Shuffler
from games.rules.tiles import dealing, tiles
from games.rules.tiles.play import GRAMMAR, TileRound
from games.rules.tiles.position import TilePosition, arrange_round, parse_cap
from games.rules.tiles.state import KONKAN_TEN

KONKAN_TEN_BONUS = 400


class Options(Strict, kw_only=True):
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=15)] | None,
        Meta(title="Rounds", description="Before any extra round.", extra={"none": "The usual"}),
    ] = None
    bar_rises_early: Annotated[
        bool,
        Meta(
            title="The bar rises early",
            description="As soon as one opponent is open, unless your partner is open too.",
        ),
    ] = False
    konkan_surcharge: Annotated[
        bool,
        Meta(
            title="KonKan surcharge",
            description="After a KonKan finish, an open opponent pays 100 on top of their tiles.",
        ),
    ] = False


class Erbil(Rules):
    key = "erbil"
    title = "Tile KonKan"
    pitch = "Two against two, as in the teahouses of Erbil."
    emblem = "R7 R8 R9"
    layout = "tiles"
    grammar = GRAMMAR
    clock = {"draw": 15, "throw": 30}
    seat_counts = (4, 2)
    position_shape = TilePosition
    options_shape = Options

    rounds: int = 7
    opening: int = 81
    opening_after_partner = 61
    most_locks = 1
    # By seats: the gap from which the extra round is Force KonKan, and from which there is none.
    gaps: ClassVar[Mapping[int, tuple[int, int]]] = {4: (200, 400), 2: (100, 200)}

    def configure(self) -> None:
        self.rounds = self.options.rounds or self.rounds

    @property
    def sides(self) -> list[int]:
        return [seat % 2 for seat in range(self.seats)]

    def deal(self, standing: Standing, shuffler: Shuffler) -> Round:
        round = TileRound(self, tiles.BOX[0], standing.lead, shuffler)
        dealing.deal_out(round, "deal")
        round.turn, round.phase = standing.lead, "play"
        if self.stage(standing) == "forced":
            captain_leads = standing.lead % 2 in self.winners(standing)
            round.force_konkan((standing.lead + captain_leads) % self.seats)
        return round

    def set_up(self, given: TilePosition, standing: Standing, shuffler: Shuffler) -> Round:
        standing.lead = given.find_captain()
        round = TileRound(self, parse_cap(given.cap), standing.lead, shuffler)
        arrange_round(round, given)
        return round

    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        if ending.finisher is not None:
            bonus = KONKAN_TEN_BONUS * (ending.kind == KONKAN_TEN)
            standing.totals[ending.finisher % 2] += sum(points) + bonus
            standing.lead = ending.finisher
            standing.round += 1

    def stage(self, standing: Standing) -> str:
        if standing.round <= self.rounds:
            return "round"
        gap = abs(standing.totals[0] - standing.totals[1])
        forced, decided = self.gaps[self.seats]
        if standing.round > self.rounds + 1 or gap >= decided:
            return OVER
        return "forced" if gap >= forced else "determine"

    def winners(self, standing: Standing) -> list[int]:
        ours, theirs = standing.totals
        return [] if ours == theirs else [int(theirs > ours)]

    def melding(self, cap: str | None = None) -> Melding:
        return tiles.melding(parse_cap(cap))

    def supply(self, cap: str | None = None) -> list[Piece]:
        return tiles.in_play(parse_cap(cap))


class Quick(Erbil):
    key = "quick"
    title = "Quick KonKan"
    in_rooms = False
    rounds = 5
    # One more round only on a tie.
    gaps = {4: (1, 1), 2: (1, 1)}


class Turbo(Quick):
    key = "turbo"
    title = "Turbo KonKan"
    pitch = "A lower opening and a faster clock."
    clock = {"draw": 10, "throw": 25}
    rounds = 3
    opening = 61
    opening_after_partner = 41


class Sulaymaniyah(Erbil):
    key = "sulaymaniyah"
    title = "Sulaymaniyah Classic"
    pitch = "Four locks, and the KonKan-10."
    most_locks = 4
    gaps = {4: (200, 600), 2: (100, 500)}
