"""Making a change of access reach the sockets that are already open."""

from accounts import pokes


def topic(player_id: int) -> str:
    return f"access:{player_id}"


def recheck(player_id: int) -> None:
    """Each of the player's sockets shows its credentials again, and closes if they fail."""
    pokes.poke(topic(player_id))
