"""The queues that a player can join."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules
from games.rules import find
from matchmaking import pairing

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise


@dataclass(frozen=True)
class Mode:
    key: str
    title: "_StrPromise"
    pitch: "_StrPromise"
    icon: str
    rules: Rules
    pair: Callable[[Iterable[pairing.Waiting]], list[pairing.Seating]]
    ranked: bool = False


QUICK = Mode(
    key="quick",
    title=_("Quick Play"),
    pitch=_("No sign-up. Bots fill in."),
    icon="bolt",
    rules=find("quick"),
    pair=pairing.as_they_come,
)
RANKED = Mode(
    key="ranked",
    title=_("Ranked"),
    pitch=_("Two against two, no bots."),
    icon="cup",
    rules=find("erbil"),
    pair=pairing.by_skill,
    ranked=True,
)
MODES = {mode.key: mode for mode in (QUICK, RANKED)}
