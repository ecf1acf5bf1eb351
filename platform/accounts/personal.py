"""What this app knows of a player."""

from typing import Any

from allauth.account.models import EmailAddress

from accounts import access
from accounts.models import AuditEntry, Player
from accounts.staff import has_two_factor


def export(player: Player) -> dict[str, Any]:
    """No password hash, token or two-factor secret: an export gets passed around."""
    return {
        "name": player.name,
        "guest": player.is_guest,
        "program": player.is_program,
        "joined_at": player.joined_at.isoformat(),
        "signed_in_at": player.last_login and player.last_login.isoformat(),
        "roles": player.roles,
        "two_factor": has_two_factor(player),
        "emails": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "tokens": [token.shown() for token in player.tokens.order_by("issued_at")],
        # Whom they acted on, and why, is those players' business.
        "staff_acts": [
            {"action": entry.action, "at": entry.at.isoformat()}
            for entry in AuditEntry.objects.filter(actor=player).order_by("pk")
        ],
        "visits": [
            {"address": visit.address, "device": visit.device, "at": visit.seen_at.isoformat()}
            for visit in player.visits.order_by("seen_at")
        ],
    }


def erase(player: Player) -> None:
    """Our rows go with the player's own, and a session is void without it. Sockets must hear."""
    access.recheck(player.pk)
