"""What moderation holds of one player. Who reported or judged them is not theirs to know."""

from typing import Any

from accounts.models import Player
from moderation import shapes
from moderation.models import Case


def export(player: Player) -> dict[str, Any]:
    return {
        "sanctions": shapes.SanctionSerializer(shapes.sanctions_of(player), many=True).data,
        "reports": shapes.ReportSerializer(shapes.reports_by(player), many=True).data,
    }


def erase(player: Player) -> None:
    """Their cases, sanctions and quoted lines go with the account. Their reports stay, unsigned."""
    player.reports.update(text="")
    Case.objects.filter(claimed_by=player).update(claimed_by=None, claimed_at=None)
