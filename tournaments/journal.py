"""An event's part of the audit log."""

from typing import Any

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import AuditEntry
from tournaments.models import Event

TITLES = {
    "event.announce": _("Announce a tournament"),
    "event.revise": _("Edit"),
    "event.import": _("Import entrants"),
    "event.pause": _("Pause"),
    "event.resume": _("Resume"),
    "event.cancel": _("Cancel the event"),
    "event.disqualify": _("Disqualify a side"),
    "event.replace": _("Replace a player"),
    "event.correct": _("Correct the result"),
    "event.hand_over": _("Prizes"),
}


def entries(event: Event, rows: slice) -> list[dict[str, Any]]:
    own = AuditEntry.objects.filter(target=event.topic, action__in=TITLES).order_by("-pk")
    found = own.values("at", "action", "reason", by=F("actor__name"), player=F("subject__name"))
    return [{**entry, "title": TITLES[entry["action"]]} for entry in found[rows]]
