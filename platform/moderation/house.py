"""What staff do to the whole site: announcements, the drain and roles."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, audit, pokes
from accounts.api import Problem
from accounts.models import Player, Role
from games.tables import seating
from moderation import banner, guards
from moderation.models import Announcement

# Every page carries them.
MOST_SHOWING = 8


@transaction.atomic
def announce(actor: Player, text: str, seconds: int, language: str = "") -> Announcement:
    """The same words again only move the end."""
    guards.require(actor)
    now = timezone.now()
    showing = Announcement.objects.filter(ends_at__gt=now)
    line = showing.filter(text=text, language=language).first()
    if line is None and showing.count() >= MOST_SHOWING:
        raise Problem(409, "too_many", _("Take an announcement down first."))
    line = line or Announcement(text=text, language=language)
    line.ends_at = now + timedelta(seconds=seconds)
    line.save()
    audit.record(actor, "announcement.post", reason=text, target=str(line), seconds=seconds)
    transaction.on_commit(banner.publish)
    pokes.poke(banner.TOPIC)
    return line


@transaction.atomic
def take_down(actor: Player, announcement_id: int) -> None:
    guards.require(actor)
    line = get_object_or_404(Announcement.objects.select_for_update(), pk=announcement_id)
    audit.record(actor, "announcement.remove", reason=line.text, target=str(line))
    line.delete()
    transaction.on_commit(banner.publish)


@transaction.atomic
def drain(actor: Player, draining: bool) -> None:
    guards.require(actor, Role.ADMINISTRATOR)
    seating.set_draining(draining)
    audit.record(actor, "drain.start" if draining else "drain.stop")
    transaction.on_commit(banner.publish)


@transaction.atomic
def set_roles(actor: Player, player_id: int, roles: Iterable[str], reason: str) -> Player:
    # Both, so that two administrators cannot dismiss each other at once and leave none.
    both = {each: guards.locked(each) for each in sorted({actor.pk, player_id})}
    guards.require(both[actor.pk], Role.ADMINISTRATOR)
    player, roles = both[player_id], sorted(roles)
    if player == actor:
        raise guards.OwnCase
    if roles and (player.is_guest or player.is_program):
        raise Problem(409, "guest", _("Only a person who has signed up can be staff."))
    audit.record(
        actor, "roles.set", reason=reason, subject=player, before=player.roles, after=roles
    )
    player.roles = roles
    player.save(update_fields=["roles"])
    access.recheck(player.pk)
    return player
