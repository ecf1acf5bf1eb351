"""An event's chat. Chat itself hushes a player while their match is in play."""

from accounts.models import Player
from games.chat.channels import Voice
from tournaments.models import Event


def voice(event_id: str, player: Player | None) -> Voice | None:
    if not Event.objects.filter(pk=event_id).exists():
        return None
    return Voice.TEXT if player and not player.is_guest else Voice.LISTEN
