"""What happens to an event unasked. Each step looks at it afresh, under its lock."""

import logging
from time import monotonic

from django.db import DatabaseError, IntegrityError, transaction
from django.utils import timezone

from accounts.pokes import poke
from tournaments import attendance, bracket, calling, roster, schedule, verdicts
from tournaments.models import ON, Event, Stage
from tournaments.telling import tell

# A run stops taking further steps after this long, and leaves the rest to the next.
LONGEST_S = 1

logger = logging.getLogger(__name__)


def advance() -> None:
    due = Event.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    events, began = list(due.values_list("pk", flat=True)), monotonic()
    while (
        events := [each for each in events if _attend(each)]
    ) and monotonic() - began < LONGEST_S:
        pass


def _attend(event_id: str) -> bool:
    """One event's fault must not stop the others."""
    try:
        return step(event_id)
    except Exception as error:
        if isinstance(error, DatabaseError) and not isinstance(error, IntegrityError):
            raise
        logger.exception("Event %s could not be advanced.", event_id)
        return False


@transaction.atomic
def step(event_id: str) -> bool:
    """Returns whether anything changed."""
    event = Event.objects.select_for_update(no_key=True).get(pk=event_id)
    if event.is_ahead:
        changed = _follow_the_clock(event)
    else:
        changed = event.stage == Stage.LIVE and verdicts.judge(event) | calling.call(event)
    if changed:
        poke(event.topic)
    return changed


def _follow_the_clock(event: Event) -> bool:
    now, before = timezone.now(), (event.stage, event.check_in_called)
    if now >= event.starts_at and not event.paused:
        if not _extend_check_in(event):
            _begin(event)
        return True
    if event.is_checking_in and not event.check_in_called:
        event.check_in_called = True
        due = event.members.filter(accepted=True, checked_in=False)
        tell(event, due, "check_in", expires_at=event.starts_at)
    schedule.keep_time(event)
    event.save()
    return before != (event.stage, event.check_in_called)


def _extend_check_in(event: Event) -> bool:
    """Put off the start, if an outage may be why somebody has not checked in."""
    missing = event.members.filter(accepted=True, checked_in=False)
    if not (event.check_in_at and missing.exists() and (since := attendance.reachable_since())):
        return False
    fair_start = since + min(event.grace, event.starts_at - event.check_in_at)
    if fair_start <= timezone.now():
        return False
    event.starts_at = fair_start
    schedule.keep_time(event)
    event.save()
    return True


def _begin(event: Event) -> None:
    schedule.repeat(event)
    roster.close(event)
    if event.sides < event.min_sides:
        call_off(event, "too_few")
        return
    event.stage, event.due_at = Stage.LIVE, event.starts_at
    event.save()
    bracket.seed(event)


def call_off(event: Event, notice: str) -> None:
    for match in event.matches.filter(ON):
        attendance.stop(match)
    event.stage, event.due_at, event.paused = Stage.CANCELLED, None, False
    event.save()
    tell(event, event.members.all(), notice)
