"""A room's chat is for those who are in it."""

from accounts.models import Player
from games.chat.channels import Voice
from games.rooms.models import Occupant


def policy(code: str, player: Player | None) -> Voice | None:
    is_inside = player and Occupant.objects.filter(room=code, player=player).exists()
    return Voice.TEXT if is_inside else None
