"""The names that points go by."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Tier(NamedTuple):
    key: str
    title: "StrOrPromise"
    floor: int


TIERS = (
    Tier("clay", pgettext_lazy("tier", "Clay"), 0),
    Tier("copper", pgettext_lazy("tier", "Copper"), 700),
    Tier("silver", pgettext_lazy("tier", "Silver"), 950),
    Tier("gold", pgettext_lazy("tier", "Gold"), 1200),
    Tier("turquoise", pgettext_lazy("tier", "Turquoise"), 1450),
    Tier("master", pgettext_lazy("tier", "Master"), 1700),
)


def of(points: int) -> Tier:
    return next(tier for tier in reversed(TIERS) if points >= tier.floor)


def above(points: int) -> Tier | None:
    return next((tier for tier in TIERS if points < tier.floor), None)
