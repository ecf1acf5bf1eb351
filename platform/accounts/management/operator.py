"""What the operator's commands share."""

from django.conf import settings
from django.core.management import CommandError

from accounts import credentials, names
from accounts.models import Player

USUAL_ORIGIN = "http://127.0.0.1:8000"


def find(name: str) -> Player | None:
    """The registered player of that name, locked."""
    player = Player.objects.select_for_update(no_key=True).filter(key=names.fold(name)).first()
    if player and player.is_guest:
        raise CommandError(f"{player.name} is a guest, and must sign up first.")
    return player


def password_link(player: Player) -> str:
    """The link, with what the operator needs to know of it."""
    origins, hours = settings.CSRF_TRUSTED_ORIGINS, settings.PASSWORD_RESET_TIMEOUT // 3600
    link = (origins[0] if origins else USUAL_ORIGIN) + credentials.reset_path(player)
    advice = "" if origins else "\nIf the server has another address, put that before /reset."
    return f"This link sets {player.name}'s password, once, within {hours} hours:\n{link}{advice}"
