"""The queues that a player can join: the named modes, and one for every other rule set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules
from games.rules import RULES, find
from matchmaking import pairing

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Mode:
    key: str
    title: "StrOrPromise"
    pitch: "StrOrPromise"
    rules: Rules
    icon: str = ""
    ranked: bool = False

    def pair(self, tickets: Iterable[pairing.Waiting]) -> Iterator[pairing.Seating]:
        if self.ranked:
            return pairing.by_skill(tickets)
        return pairing.as_they_come(tickets, self.rules.seats)


QUICK = Mode("quick", _("Quick Play"), _("No sign-up. Bots fill in."), find("quick"), "bolt")
RANKED = Mode(
    "ranked", _("Ranked"), _("Two against two, no bots."), find("erbil"), "cup", ranked=True
)
SULAYMANIYAH = Mode(
    "sulaymaniyah",
    _("Sulaymaniyah Classic"),
    _("Four locks, and the KonKan-10."),
    find("sulaymaniyah"),
    "mountains",
)
TURBO = Mode("turbo", _("Turbo"), _("A lower opening and a faster clock."), find("turbo"), "watch")
NAMED = (QUICK, RANKED, SULAYMANIYAH, TURBO)


def other_games(variants: Iterable[type[Rules]]) -> list[Mode]:
    """A casual queue, under its rules key, for each rule set that no named mode plays."""
    taken = {mode.rules.key for mode in NAMED}
    return [
        Mode(variant.key, _(variant.title), _(variant.pitch), variant())
        for variant in variants
        if variant.key not in taken
    ]


GAMES = other_games(RULES.values())
MODES = {mode.key: mode for mode in (*NAMED, *GAMES)}


def as_key(typed: str) -> str:
    return typed.strip().lower()
