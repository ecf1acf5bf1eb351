"""Who is still in a room, and what follows when they are not: a new host, or its end."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.rooms.models import Occupant, Room

# Someone who has not been seen for this long is shown as away.
PRESENT = timedelta(seconds=10)
# Long enough to go and send the link from another app, which cuts a phone's socket.
HOST_PATIENCE = timedelta(minutes=3)
IDLE = timedelta(hours=2)


def see(occupants: Iterable[int]) -> None:
    """It skips rows that a command holds, so the two can never deadlock."""
    free = Occupant.objects.filter(pk__in=occupants).select_for_update(skip_locked=True)
    with transaction.atomic():
        Occupant.objects.filter(pk__in=free.values("pk")).update(seen_at=timezone.now())


def is_present(occupant: Occupant) -> bool:
    return occupant.seen_at > timezone.now() - PRESENT


def hand_over(room: Room) -> None:
    """To whoever came first of those present, or else of all. The room must be locked."""
    people = room.occupants.filter(bot="", hosting=False)
    heir = min(people, key=lambda each: (not is_present(each), each.pk), default=None)
    if heir:
        room.occupants.filter(hosting=True).update(hosting=False)
        room.occupants.filter(pk=heir.pk).update(hosting=True)


@transaction.atomic
def replace_absent_hosts() -> None:
    now = timezone.now()
    long_ago = now - HOST_PATIENCE
    wanting = _unplayed_since(long_ago).filter(
        ~_anyone_seen(long_ago, hosting=True), _anyone_seen(now - PRESENT)
    )
    for room in _claimed(wanting):
        hand_over(room)
        room.revision += 1
        room.save()


@transaction.atomic
def expire_idle_rooms() -> None:
    long_ago = timezone.now() - IDLE
    idle = _unplayed_since(long_ago).filter(~_anyone_seen(long_ago), opened_at__lt=long_ago)
    _claimed(idle).delete()


def _unplayed_since(moment: datetime) -> QuerySet[Room]:
    return Room.objects.filter(Q(table=None) | Q(table__result__ended_at__lt=moment))


def _anyone_seen(since: datetime, **which: bool) -> Exists:
    return Exists(Occupant.objects.filter(room=OuterRef("pk"), bot="", seen_at__gt=since, **which))


def _claimed(rooms: QuerySet[Room]) -> QuerySet[Room]:
    """Locked, then judged again: a command may have committed while the first query ran."""
    locked = rooms.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True)
    return rooms.filter(pk__in=list(locked))
