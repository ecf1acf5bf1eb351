"""What the queues and the ladder hold of one player."""

from typing import Any

from django.db.models import F, Q

from accounts.models import Player
from matchmaking import ladder, ledger, queues
from matchmaking.models import LedgerEntry, Place, Ticket
from matchmaking.shapes import RankedSerializer


def export(player: Player) -> dict[str, Any]:
    standing = ladder.standing_of(player)
    entries = (
        LedgerEntry.objects.filter(player=player)
        .order_by("id")
        .values(
            *("kind", "table", "season", "at", "outcome", "left", "chance", "reasons"),
            *("skill_change", "doubt_change", "points_change", "points"),
            duo_partner=F("partner__name"),
        )
    )
    places = Place.objects.filter(Q(player=player) | Q(partner=player)).order_by("season", "pk")
    return {
        "standing": dict(RankedSerializer(ladder.card(player)).data),
        "hidden_skill": {"skill": standing.skill, "doubt": standing.doubt},
        "ledger": list(entries),
        "places": list(
            places.values(
                "season", "points", "played", name=F("player__name"), duo=F("partner__name")
            )
        ),
        "queue": Ticket.objects.filter(player=player).values_list("mode", flat=True).first(),
    }


def erase(player: Player) -> None:
    """Their rows go with the player's. The others' rows of the same matches stay as they are."""
    ledger.lock()
    queues.leave(player)
    Ticket.objects.filter(partner=player).update(partner=None, inviting=False)
