"""Asking friends into a room. An invitation holds no seat: it is the room's link, delivered."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from games.rooms import services
from games.rooms.models import Invitation, Occupant, Room
from social import friends, notices, pace

MOST_WAITING = 3
LASTS = timedelta(minutes=10)
INVITATIONS = Limit(rate=1 / 20, burst=20)
# A room that its player has not looked at for this long is no longer theirs to invite to.
LATELY = timedelta(minutes=15)


def current_room(player: Player) -> str | None:
    seats = Occupant.objects.filter(player=player, seen_at__gt=timezone.now() - LATELY)
    return seats.order_by("-seen_at").values_list("room", flat=True).first()


def waiting(code: str, player: Player) -> dict[str, Any]:
    _check_inside(code, player)
    names = _waiting(code).order_by("id").values_list("player__name", flat=True)
    return {"invited": list(names), "most": MOST_WAITING}


def invite(code: str, player: Player, friend: Player) -> None:
    """Anyone in the room may. Inviting someone who is invited, or in, changes nothing."""
    with services.changing(code) as room:
        _check_inside(code, player)
        if not friends.are_friends(player.pk, friend.pk):
            raise Problem(403, "not_friends", _("You can invite only your friends."))
        if any(each.filter(player=friend).exists() for each in (_waiting(code), room.occupants)):
            return
        _check_room_for(room, friend)
        pace.charge(INVITATIONS, player.pk)
        expires_at = timezone.now() + LASTS
        room.invitations.update_or_create(player=friend, defaults={"expires_at": expires_at})
        notices.send(
            [friend.pk],
            services.INVITATION_NOTICE,
            url=reverse("room", args=[code]),
            expires_at=expires_at,
            who=player.pk,
            game=room.terms.game.title,
        )


def cancel(code: str, player: Player, friend: Player) -> None:
    with services.changing(code):
        if player != friend:
            _check_inside(code, player)
        services.forget_invitation(code, friend)


def _waiting(code: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(room=code, expires_at__gt=timezone.now())


def _check_inside(code: str, player: Player) -> None:
    if not Occupant.objects.filter(room=code, player=player).exists():
        raise Problem(403, "not_in_room", _("Take a seat in the room first."))


def _check_room_for(room: Room, friend: Player) -> None:
    if room.removed.contains(friend):
        raise Problem(403, "removed", _("The host has removed that player from this room."))
    services.check_welcome(room, None)
    if _waiting(room.code).count() >= MOST_WAITING:
        raise Problem(409, "too_many", _("Too many invitations are waiting. Cancel one first."))
