"""Giving achievements, and reading who has which."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse

from games.stats.achievements import ACHIEVEMENTS, Achievement, reached
from games.stats.models import Award, Tally
from games.tables.models import Result
from social import notices


class Progress(NamedTuple):
    achievement: Achievement
    progress: int
    earned_at: datetime | None


def give(player_id: int, result: Result) -> None:
    held = set(Award.objects.filter(player=player_id).values_list("key", flat=True))
    for key in reached(list(Tally.objects.filter(player=player_id))):
        if key not in held:
            Award.objects.create(
                player_id=player_id, key=key, table_id=result.pk, earned_at=result.ended_at
            )
            notices.send([player_id], "stats.achievement", url=reverse("my-achievements"), key=key)


def take_back(player_ids: Sequence[int], table_id: str) -> None:
    """Those that the players would not have without a voided match."""
    tallies = list(Tally.objects.filter(player__in=player_ids))
    held = Award.objects.filter(player__in=player_ids)
    earned = {
        (player_id, key)
        for player_id in player_ids
        for key in reached([each for each in tallies if each.player_id == player_id])
    }
    known = held.filter(key__in=ACHIEVEMENTS).values_list("pk", "player", "key")
    held.filter(pk__in=[pk for pk, player, key in known if (player, key) not in earned]).delete()
    held.filter(table=table_id).update(table=None)


def progress(player_id: int, tallies: Sequence[Tally]) -> list[Progress]:
    held = dict(Award.objects.filter(player=player_id).values_list("key", "earned_at"))
    return [
        Progress(each, each.goal if key in held else each.progress(tallies), held.get(key))
        for key, each in ACHIEVEMENTS.items()
    ]


def earned_in(table_id: str, player_id: int) -> list[Progress]:
    earned = Award.objects.filter(player=player_id, table=table_id, key__in=ACHIEVEMENTS)
    return [
        Progress(ACHIEVEMENTS[award.key], ACHIEVEMENTS[award.key].goal, award.earned_at)
        for award in earned.order_by("id")
    ]
