"""Who may read and say what in a channel, which is named "KIND:KEY"."""

import re
from collections.abc import Callable
from enum import StrEnum

from accounts.models import Player

NAME = re.compile(r"([a-z]{1,16}):([A-Za-z0-9_-]{1,30})")


class Voice(StrEnum):
    TEXT = "text"
    # Quick phrases, which the whole channel sees.
    PHRASES = "phrases"
    LISTEN = "listen"
    # A policy never answers these two. A moderator has muted the player:
    MUTED = "muted"
    # The player is in a match with stakes elsewhere, and neither reads nor writes here:
    HUSHED = "hushed"


# From the key and the player, or None for a visitor. None where they may not even read.
type Policy = Callable[[str, Player | None], Voice | None]

_policies: dict[str, Policy] = {}


def register(kind: str, policy: Policy) -> None:
    _policies[kind] = policy


def granted(channel: str, player: Player | None) -> Voice | None:
    """What the channel's own policy allows."""
    named = NAME.fullmatch(channel)
    return _policies[named[1]](named[2], player) if named and named[1] in _policies else None


def may_read(channel: str, player: Player | None) -> bool:
    return granted(channel, player) is not None


def topic(channel: str) -> str:
    return f"chat:{channel}"
