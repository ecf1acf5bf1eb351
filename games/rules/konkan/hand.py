"""Hand and its variants, as differences from card Konkan."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from games.engine.laying import NORMAL
from games.engine.melds import Melding
from games.engine.position import Strict
from games.engine.refusal import Reason
from games.rules.konkan import rules
from games.rules.konkan.play import HAND, KonkanProgress

FINISHER_SCORES = -30

type Rounds = Annotated[Literal[5, 7], Meta(title="Rounds", description="The lowest total wins.")]

MELDING = replace(
    rules.MELDING,
    values=(1, *rules.MELDING.values[1:]),
    least_real=2,
    joker_cost=15,
    loose_sets=((4, 1),),
    held_joker=Reason(
        "dead_joker",
        "A set's joker is freed only by the last suit, once the other three are there.",
    ),
)


class Options(rules.PartnersOption, kw_only=True):
    rounds: Rounds = 5


class TeamOptions(rules.HouseRules, kw_only=True):
    rounds: Rounds = 5


class Hand(rules.Konkan):
    key = "hand"
    title = "Hand"
    pitch = "Lay all your cards at once to double the stakes."
    emblem = "QS KS AS"
    options_shape: ClassVar[type[Strict]] = Options
    most_reshuffles = 2
    finish_needs_opening = False

    def finish_kind(self, turn: KonkanProgress) -> str:
        return HAND if turn.fresh and not turn.borrowed else NORMAL

    def stakes(self, kind: str) -> tuple[int, int]:
        factor = 2 if kind == HAND else 1
        return factor * FINISHER_SCORES, factor

    def next_dealer(self, in_turn: Sequence[int], points: Sequence[int]) -> int:
        return max(in_turn, key=points.__getitem__)

    def melding(self, cap: str | None = None) -> Melding:
        return MELDING


class HandSaudi(Hand):
    key = "hand-saudi"
    title = "Hand Saudi"
    pitch = "Hand, where each opening must beat the last."

    def bar(self, openings: Sequence[int]) -> int:
        return max(openings) + 1 if openings else self.opening


class HandPartners(Hand):
    key = "hand-partners"
    title = "Hand Partners"
    pitch = "Hand, two against two."
    seat_counts = (4,)
    options_shape = TeamOptions
    partners = True
