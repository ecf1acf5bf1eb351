"""What a profile holds, for its pages and its calls alike."""

from typing import Any

from django.http import Http404

from accounts.api import Problem
from accounts.models import Player
from games.stats import awards, reading
from games.tables.seating import watchable
from home.titles import title
from matchmaking import ladder
from matchmaking.models import LedgerEntry
from social import people
from social.friends import are_friends


def named(name: str) -> Player:
    try:
        return people.named(name)
    except Problem:
        raise Http404 from None


def overview(player: Player, viewer_id: int | None) -> dict[str, Any]:
    tallies = reading.tallies(player.pk)
    return {
        "player": player,
        "table": _live_table(player, viewer_id),
        "points": ladder.history(player),
        "modes": [{"title": title(each.mode, each.rules), "tally": each} for each in tallies],
        "partners": reading.best_partners(player.pk),
        "achievements": awards.progress(player.pk, tallies),
    }


def achievements(player: Player) -> list[awards.Progress]:
    return awards.progress(player.pk, reading.tallies(player.pk))


def matches(
    player: Player, viewer_id: int | None, before: int | None = None, size: int = reading.PAGE_SIZE
) -> dict[str, Any]:
    history = reading.history(player.pk, viewer_id, before, size)
    changes = ladder.changes(player, [each.line.table_id for each in history.matches])
    rows = [
        {
            "title": title(each.line.mode, each.line.rules),
            "played": each,
            "entry": None if each.voided else _shown(changes.get(each.line.table_id)),
        }
        for each in history.matches
    ]
    return {"matches": rows, "next": history.next}


def _shown(entry: LedgerEntry | None) -> LedgerEntry | None:
    """Points are secret during the placements."""
    return entry if entry and not entry.was_placement else None


def _live_table(player: Player, viewer_id: int | None) -> str | None:
    """Only a friend is shown the way, so that nobody can be followed from table to table."""
    if viewer_id is None or not are_friends(player.pk, viewer_id):
        return None
    seated = watchable().filter(seats__player=player, seats__live=True)
    return seated.values_list("id", flat=True).first()
