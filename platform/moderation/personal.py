"""What moderation holds of one player. Who reported or judged them is not theirs to know."""

from typing import Any

from django.contrib.admin.models import LogEntry

from accounts.models import Player
from moderation import shapes
from moderation.models import Case, Note, Quote, Void

WITHHELD = {
    Case: "It is a suspicion, and would name those who reported them.",
    LogEntry: "The admin's own log, which the desk never writes.",
    Note: "It is about another player, and for staff alone.",
    Quote: "It would show that a line of theirs was reported, and so by whom.",
    Void: "It is the record of an act of staff.",
}


def export(player: Player) -> dict[str, Any]:
    return {
        "sanctions": shapes.SanctionSerializer(shapes.sanctions_of(player), many=True).data,
        "reports": shapes.ReportSerializer(shapes.reports_by(player), many=True).data,
    }


def erase(player: Player) -> None:
    """Their cases, sanctions and quoted lines go with the account. Their reports stay, unsigned."""
    player.reports.update(text="")
    Case.objects.filter(claimed_by=player).update(claimed_by=None, claimed_at=None)
