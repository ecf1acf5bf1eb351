"""What other apps show of events."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.tables.models import Table
from tournaments.models import PODIUM, Event, Match, Member, Stage

MOST_TROPHIES = 60


def featured() -> Event | None:
    """The public event that can be entered soonest, or else the one that is on."""
    on = Event.objects.filter(public=True, stage__in=[Stage.OPEN, Stage.CLOSED, Stage.LIVE])
    return on.alias(shut=~Q(stage=Stage.OPEN)).order_by("shut", "starts_at").first()


def event_of_table(table_id: str, viewer_id: int | None = None) -> Event | None:
    """An event that is by link is shown only to a viewer who plays in it."""
    twin = Table.objects.filter(pk=table_id).values_list("twin", flat=True).first()
    match = Match.objects.filter(table__in=[table_id, twin]).select_related("event").first()
    if match is None:
        return None
    plays = match.event.members.filter(player=viewer_id or 0)
    return match.event if match.event.public or plays.exists() else None


def trophies(player: Player) -> QuerySet[Member]:
    won = Member.objects.filter(player=player, place__lte=PODIUM).select_related("event")
    return won.order_by("place", "-event__starts_at")[:MOST_TROPHIES]
