"""What the events hold of one player."""

from typing import Any

from django.db.models import F

from accounts.models import Player
from tournaments import conduct
from tournaments.models import Entry, Member, Prize


def export(player: Player) -> dict[str, Any]:
    entries = Member.objects.filter(player=player).values(
        "event",
        "accepted",
        "checked_in",
        "came",
        "place",
        event_name=F("event__name"),
        team=F("entry__name"),
        status=F("entry__status"),
        seed=F("entry__seed"),
    )
    prizes = Prize.objects.filter(winner__members__player=player).values(
        "event", "place", "amount", "item", "handed_at", unit=F("event__prize_unit")
    )
    return {"entries": list(entries), "prizes": list(prizes)}


def erase(player: Player) -> None:
    """Their place in a bracket stays, empty. A team's name goes, since it may hold theirs."""
    Entry.objects.filter(members__player=player, members__accepted=True).update(name="")
    conduct.release(player.pk)
