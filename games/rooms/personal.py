"""What the rooms hold of one player."""

from contextlib import suppress
from typing import Any

from accounts.api import Problem
from accounts.models import Player
from games.rooms import services
from games.rooms.models import Invitation, Occupant, Room


def export(player: Player) -> dict[str, Any]:
    seats = Occupant.objects.filter(player=player).order_by("id")
    removals = Room.objects.filter(removed=player)
    return {
        "rooms": list(seats.values("room", "seat", "hosting")),
        "invitations": list(Invitation.objects.filter(player=player).values("room", "expires_at")),
        "removed_from": list(removals.values_list("code", flat=True)),
    }


def erase(player: Player) -> None:
    """They leave as anyone does, so each room finds a new host."""
    seats = Occupant.objects.filter(player=player).order_by("room")
    for code in seats.values_list("room", flat=True):
        # The room may expire meanwhile.
        with suppress(Problem):
            services.leave(code, player)
