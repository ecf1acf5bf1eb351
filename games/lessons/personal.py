"""What the lessons hold of one player."""

from typing import Any

from accounts.models import Player
from games.lessons import services
from games.lessons.models import Attempt, Passed


def export(player: Player) -> dict[str, Any]:
    started = Attempt.objects.filter(player=player).values("lesson", "chapter", "table")
    passed = Passed.objects.filter(player=player).order_by("id").values("lesson", "chapter")
    return {"started": started.first(), "passed": list(passed)}


def erase(player: Player) -> None:
    """Their rows go with the account."""
    services.leave(player)
