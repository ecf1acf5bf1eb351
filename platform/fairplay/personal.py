"""What detection holds of one player."""

from typing import Any

from accounts.models import Player
from fairplay.models import Scored

WITHHELD = {
    Scored: "Scores would teach a cheat how far to go; the records they come from are given."
}


def export(player: Player) -> dict[str, Any]:
    return {}


def erase(player: Player) -> None:
    """Their scores go with the account. Others' name them only by a number, never reused."""
