"""Taking a player out of the events that are not over."""

from collections.abc import Callable

from tournaments import bracket, entering, roster
from tournaments.locking import changing
from tournaments.models import RUNNING, Event, Member, Stage, Status


def expel(player_id: int) -> None:
    """On a ban: their side is disqualified, or before the start looks for another partner."""
    _in_each_event(player_id, _disqualify)


def release(player_id: int) -> None:
    """On deletion: as if they had withdrawn, so a side that has played out keeps its place."""
    _in_each_event(player_id, entering.step_out)


def _disqualify(event: Event, member: Member) -> None:
    if event.is_ahead:
        roster.remove(event, event.members.filter(pk=member.pk))
        roster.settle(event)
    elif event.stage == Stage.LIVE and member.entry.status == Status.IN:
        bracket.drop(event, member.entry, Status.DISQUALIFIED)
        bracket.redraw(event)


def _in_each_event(player_id: int, act: Callable[[Event, Member], object]) -> None:
    """In one order, so that two expulsions cannot deadlock."""
    running = Member.objects.filter(player=player_id, event__stage__in=RUNNING)
    for event_id, member_id in running.order_by("event").values_list("event", "pk"):
        with changing(event_id) as event:
            if member := event.members.filter(pk=member_id).first():
                act(event, member)
