"""What one player has said."""

from typing import Any

from accounts.models import Player
from games.chat import excerpts
from games.chat.models import Message


def export(player: Player) -> dict[str, Any]:
    said = Message.objects.filter(player=player).select_related("player")
    return {"messages": excerpts.lines(said)}


def erase(player: Player) -> None:
    Message.objects.filter(player=player).delete()
