"""The topics that a news socket may listen to."""

import re

# Each of these means the listener's own.
NOTICES, FRIENDS = "notices", "friends"
PUBLIC = re.compile(r"(?!(own|access):)[A-Za-z0-9_:.-]{1,64}")


def own(name: str, player_id: int) -> str:
    return f"own:{player_id}:{name}"


def resolve(asked: str, player_id: int | None) -> str | None:
    """The topic that is poked; None if this listener may not hear it."""
    if asked in (NOTICES, FRIENDS):
        return own(asked, player_id) if player_id else None
    return asked if PUBLIC.fullmatch(asked) else None
