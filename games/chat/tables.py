"""Talk at a table, and the silence that a match with stakes puts on its players elsewhere."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.chat.channels import Voice
from games.tables.models import ROOM, Seat, Table, now_ms

KIND = "table"
OPEN_AFTER_THE_END = timedelta(hours=1)
# It only bounds the search for a seat that was left.
LONGEST_MATCH_MS = 6 * 60 * 60 * 1000


def policy(table_id: str, player: Player | None) -> Voice | None:
    if player is None:
        return None
    seat = Seat.objects.filter(table=OuterRef("pk"), player=player)
    tables = Table.objects.filter(pk=table_id).annotate(
        sat=Exists(seat), sits=Exists(seat.filter(live=True))
    )
    facts = ("live", "mode", "twin", "twin__live", "settings", "result__ended_at", "sat", "sits")
    if (found := tables.values_list(*facts).first()) is None:
        return None
    live, mode, twin, twin_live, settings, ended_at, sat, sits = found
    if not sat and (mode == ROOM or (twin and (live or twin_live))):
        return None
    # Between rounds too: the other table of a duplicate match may still be playing that deal.
    if settings.get("stakes") and (live or twin_live):
        return Voice.PHRASES if sits else Voice.LISTEN
    if live:
        return Voice.TEXT if sat or not player.is_guest else Voice.LISTEN
    just_ended = ended_at and ended_at > timezone.now() - OPEN_AFTER_THE_END
    return Voice.TEXT if sat and just_ended else Voice.LISTEN


def at_stake(player: Player) -> set[str]:
    """The channels of their live matches with stakes. One who has left still knows a hand."""
    theirs = Q(live=True) | Q(left_ms__gt=now_ms() - LONGEST_MATCH_MS)
    seats = Seat.objects.filter(theirs, player=player, table__live=True)
    tables = seats.filter(table__settings__stakes=True).values_list("table", flat=True)
    return {f"{KIND}:{each}" for each in tables}
