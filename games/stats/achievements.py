"""The achievements. Each is a goal for a figure that is read from a player's tallies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.stats.models import Tally

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

type Measure = Callable[[Sequence[Tally]], int]

TURBO, RANKED = "turbo", "ranked"


@dataclass(frozen=True)
class Achievement:
    key: str
    title: "StrOrPromise"
    task: "StrOrPromise"
    icon: str
    measure: Measure
    goal: int = 1
    # The only mode that counts for it, if any.
    mode: str | None = None
    # Matches against bots can be had for the asking, so no long run of play or wins counts them.
    needs_people: bool = False

    def progress(self, tallies: Iterable[Tally]) -> int:
        counted = [
            tally
            for tally in tallies
            if self.mode in (None, tally.mode) and not (self.needs_people and tally.against_bots)
        ]
        return min(self.goal, self.measure(counted))


def total(figure: str) -> Measure:
    return lambda tallies: sum(getattr(tally, figure) for tally in tallies)


def best(figure: str) -> Measure:
    return lambda tallies: max((getattr(tally, figure) for tally in tallies), default=0)


def finishes(kind: str) -> Measure:
    return lambda tallies: sum(tally.finishes.get(kind, 0) for tally in tallies)


def games_won(tallies: Sequence[Tally]) -> int:
    return len({tally.rules for tally in tallies if tally.wins})


_A = Achievement
# fmt: off
_ALL = (
    _A("first-match", _("First glass"), _("Play a match."), "glass", total("played")),
    _A("first-win", _("First win"), _("Win a match."), "star", total("wins")),
    _A("regular", _("A regular"), _("Play 100 matches against people."), "pot", total("played"),
       100, needs_people=True),
    _A("wins", _("Seasoned"), _("Win 25 matches against people."), "star", total("wins"), 25,
       needs_people=True),
    _A("streak", _("On fire"), _("Win 5 in a row in one mode, against people."), "flame",
       best("best_streak"), 5, needs_people=True),
    _A("ranked-wins", _("Master of the house"), _("Win 50 Ranked matches."), "crown",
       total("wins"), 50, RANKED, needs_people=True),
    _A("traveller", _("Traveller"), _("Win at 5 different games."), "compass", games_won, 5),
    _A("steals", _("Light fingers"), _("Steal 25 jokers."), "mask", total("steals"), 25),
    _A("opening", _("Grand opening"), _("Open with 120 points or more."), "tiles",
       best("best_opening"), 120),
    _A("sneaky", _("Out of nowhere"), _("Make a sneaky finish."), "mask", finishes("sneaky")),
    _A("konkan", _("KonKan!"), _("Make a KonKan finish."), "tiles", finishes("konkan")),
    _A("konkan-10", _("Four locks"), _("Make a KonKan-10 finish."), "key", finishes("konkan-10")),
    _A("hand", _("All at once"), _("Go out with a Hand."), "cards", finishes("hand")),
    _A("chinchon", _("Seven in a row"), _("Win with a chinchón."), "cards", finishes("chinchon")),
    _A("turbo-match", _("Off the mark"), _("Play a Turbo match."), "bolt", total("played"),
       mode=TURBO),
    _A("turbo-win", _("Quick as lightning"), _("Win a Turbo match."), "bolt", total("wins"),
       mode=TURBO),
    _A("turbo-sweep", _("Clean sweep"), _("Finish 3 rounds of one Turbo match."), "tiles",
       best("most_finishes"), 3, TURBO),
    _A("turbo-steals", _("Pickpocket"), _("Steal 10 jokers in Turbo."), "mask", total("steals"),
       10, TURBO),
    _A("turbo-streak", _("Full speed"), _("Win 3 Turbo matches in a row against people."), "flame",
       best("best_streak"), 3, TURBO, needs_people=True),
    _A("turbo-wins", _("Whirlwind"), _("Win 25 Turbo matches against people."), "crown",
       total("wins"), 25, TURBO, needs_people=True),
)
# fmt: on
ACHIEVEMENTS = {achievement.key: achievement for achievement in _ALL}


def reached(tallies: Sequence[Tally]) -> list[str]:
    return [key for key, each in ACHIEVEMENTS.items() if each.progress(tallies) == each.goal]
