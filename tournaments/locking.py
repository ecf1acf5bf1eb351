"""The one lock under which an event changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import staff
from accounts.api import Problem
from accounts.models import Player, Role
from accounts.pokes import poke
from tournaments.models import Event


@contextmanager
def changing(event_id: str) -> Iterator[Event]:
    with transaction.atomic():
        event = get_object_or_404(Event.objects.select_for_update(no_key=True), pk=event_id)
        yield event
        poke(event.topic)


@contextmanager
def ruling(event_id: str, organiser: Player) -> Iterator[Event]:
    with changing(event_id) as event:
        check_organiser(organiser, event)
        yield event


def check_organiser(user: Any, event: Event | None = None) -> None:
    if not staff.acts_as(user, Role.ORGANISER):
        message = _("Only an organiser with two-factor sign-in may do this.")
        raise Problem(403, "not_organiser", message)
    if event and event.members.filter(player=user, accepted=True).exists():
        raise own_event()


def own_event() -> Problem:
    return Problem(403, "own_event", _("You cannot rule on an event that you play in."))


def too_late() -> Problem:
    return Problem(409, "too_late", _("The event is past the point where this can be done."))
