"""An event's times: wall clocks in a named zone, its stage by the clock, and its repeats."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from tournaments.models import Event, Prize, Repeat, Stage

TIMES = ("opens_at", "closes_at", "starts_at")
PERIODS = {Repeat.DAILY: timedelta(days=1), Repeat.WEEKLY: timedelta(weeks=1)}
SHORTEST_WINDOW = timedelta(minutes=1)
# What a repeat does not take from the event before it.
OWN = ["id", "previous", "stage", "paused", "sides", "check_in_called", "due_at", "wall", *TIMES]


def moment(typed: datetime, zone: ZoneInfo) -> datetime:
    """Refuses a wall-clock time that the zone skips or has twice."""
    if typed.tzinfo:
        return typed.astimezone(UTC)
    early, late = (typed.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    words = {"time": f"{typed:%H:%M}", "zone": zone.key}
    if early > late:
        message = _("The clocks in %(zone)s skip %(time)s that day. Choose another time.")
        raise ValidationError(message % words)
    if early < late:
        message = _("The clocks in %(zone)s show %(time)s twice that day. Choose another time.")
        raise ValidationError(message % words)
    return early


def wall_clock(at: datetime, zone: str) -> datetime:
    return at.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def keep_time(event: Event) -> None:
    """Set the stage of an event that has not started, and when it next needs looking at."""
    now = timezone.now()
    event.stage = Stage.ANNOUNCED if now < event.opens_at else Stage.OPEN
    if now >= event.closes_at:
        event.stage = Stage.CLOSED
    ahead = [each for each in (event.opens_at, event.closes_at) if each > now]
    if event.check_in_at and not event.check_in_called:
        ahead.append(event.check_in_at)
    event.due_at = min([event.starts_at, *ahead])


def repeat(event: Event) -> None:
    """Announce the next of a series that can still be entered, at the same wall-clock times."""
    if event.repeat == Repeat.NEVER or Event.objects.filter(previous=event).exists():
        return
    walls, zone = list(map(datetime.fromisoformat, event.wall)), ZoneInfo(event.zone)
    closes = now = timezone.now()
    while closes <= now:
        walls = [wall + PERIODS[Repeat(event.repeat)] for wall in walls]
        # A skipped time falls an hour later, which must not put it after the next of the three.
        opens, closes, starts = (wall.replace(tzinfo=zone).astimezone(UTC) for wall in walls)
        closes = min(closes, starts)
    following = Event(
        **model_to_dict(event, exclude=OWN),
        previous=event,
        wall=[wall.isoformat() for wall in walls],
        opens_at=min(opens, closes - SHORTEST_WINDOW),
        closes_at=closes,
        starts_at=starts,
    )
    keep_time(following)
    following.save(force_insert=True)
    prizes = event.prizes.values("place", "amount", "item")
    Prize.objects.bulk_create(Prize(event=following, **prize) for prize in prizes)
