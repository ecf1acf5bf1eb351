"""What the stats hold of one player."""

from typing import Any

from accounts.models import Player
from games.stats import counting
from games.stats.models import Award, Line, Partnership, Tally


def export(player: Player) -> dict[str, Any]:
    lines, tallies = (
        model.objects.filter(player=player)
        .order_by("id")
        .values(*(each.name for each in model._meta.fields if each.name not in ("id", "player")))
        for model in (Line, Tally)
    )
    partners = Partnership.objects.filter(player=player, played__gt=0).order_by("id")
    return {
        "matches": list(lines),
        "modes": list(tallies),
        "partners": [
            {"name": name, "played": played, "wins": wins}
            for name, played, wins in partners.values_list("partner__name", "played", "wins")
        ],
        "achievements": [
            {"key": award.key, "table": award.table_id, "earned_at": award.earned_at.isoformat()}
            for award in Award.objects.filter(player=player).order_by("id")
        ],
    }


def erase(player: Player) -> None:
    """Their rows go with the account; the lock keeps a match from adding more meanwhile."""
    counting.lock()
