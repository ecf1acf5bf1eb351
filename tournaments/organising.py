"""What an organiser does to an event as a whole. Each act is in the audit log."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.api import Problem
from accounts.models import Player
from tournaments import bracket, roster, running, schedule
from tournaments.locking import check_organiser, ruling, too_late
from tournaments.models import RUNNING, Event, Prize, Stage
from tournaments.telling import tell


@transaction.atomic
def announce(organiser: Player, *, prizes: Sequence[Mapping[str, Any]], **terms: Any) -> Event:
    check_organiser(organiser)
    event = Event(**terms)
    _store(event, prizes)
    audit.record(organiser, "event.announce", target=event.topic, name=event.name, prizes=prizes)
    return event


def revise(
    event_id: str,
    organiser: Player,
    *,
    reason: str,
    prizes: Sequence[Mapping[str, Any]],
    **terms: Any,
) -> None:
    """Replace its terms, before the start. Nobody who has a place loses it."""
    with ruling(event_id, organiser) as event:
        if not event.is_ahead:
            raise too_late()
        size, starts_at, check_in_at = event.side_size, event.starts_at, event.check_in_at
        was = {field: str(getattr(event, field)) for field in terms}
        was = {field: old for field, old in was.items() if getattr(event, field) != terms[field]}
        was_prizes = list(event.prizes.values("amount", "item"))
        for field, value in terms.items():
            setattr(event, field, value)
        if event.side_size != size and event.entries.exists():
            raise Problem(409, "has_entries", _("The size of a side cannot change after an entry."))
        if event.max_sides < event.sides:
            raise Problem(409, "has_entries", _("More sides than that have a place already."))
        if event.check_in_at != check_in_at and not event.is_checking_in:
            event.check_in_called = False
            event.members.update(checked_in=False)
        event.prizes.all().delete()
        _store(event, prizes)
        roster.settle(event)
        if event.starts_at != starts_at:
            tell(event, event.members.all(), "moved")
        was |= {} if was_prizes == prizes else {"prizes": str(was_prizes)}
        audit.record(organiser, "event.revise", reason=reason, target=event.topic, was=was)


def _store(event: Event, prizes: Sequence[Mapping[str, Any]]) -> None:
    schedule.keep_time(event)
    event.save()
    Prize.objects.bulk_create(
        Prize(event=event, place=place, **prize) for place, prize in enumerate(prizes, 1)
    )


def set_paused(event_id: str, organiser: Player, *, paused: bool, reason: str) -> None:
    """While it is paused nothing starts and no grace period ends; matches in play go on."""
    with ruling(event_id, organiser) as event:
        if event.stage not in RUNNING:
            raise too_late()
        if event.paused == paused:
            return
        event.paused = paused
        event.save(update_fields=["paused"])
        event.matches.exclude(called_at=None).update(called_at=timezone.now())
        if event.stage == Stage.LIVE:
            bracket.redraw(event)
        action = "event.pause" if paused else "event.resume"
        audit.record(organiser, action, reason=reason, target=event.topic)


def cancel(event_id: str, organiser: Player, *, reason: str, stop_series: bool = False) -> None:
    with ruling(event_id, organiser) as event:
        if event.stage not in RUNNING:
            raise too_late()
        running.call_off(event, "cancelled")
        audit.record(
            organiser, "event.cancel", reason=reason, target=event.topic, stop_series=stop_series
        )
        if not stop_series:
            schedule.repeat(event)
        elif following := Event.objects.filter(previous=event, stage__in=RUNNING).first():
            cancel(following.id, organiser, reason=reason, stop_series=True)


def hand_over(event_id: str, organiser: Player, *, place: int, handed: bool, reason: str) -> None:
    with ruling(event_id, organiser) as event:
        prize = event.prizes.filter(place=place, winner__isnull=False).first()
        if prize is None:
            raise Problem(409, "not_won", _("Nobody has won that prize."))
        if bool(prize.handed_at) != handed:
            prize.handed_at = timezone.now() if handed else None
            prize.save(update_fields=["handed_at"])
            facts: dict[str, Any] = {"place": place, "entry": prize.winner_id, "handed": handed}
            audit.record(organiser, "event.hand_over", reason=reason, target=event.topic, **facts)
