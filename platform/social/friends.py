"""Asking for, accepting and ending friendships."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from social import notices, pace, people
from social.models import Barrier, Friendship

MOST_FRIENDS = 200
MOST_ASKED = 50
REQUESTS = Limit(rate=1 / 60, burst=30)
REQUEST_LASTS = timedelta(days=30)

FRIEND, ASKED, ASKING = "friend", "asked", "asking"
REQUEST_NOTICE, ACCEPTED_NOTICE = "social.request", "social.accepted"


def are_friends(a_id: int, b_id: int) -> bool:
    return of_pair(a_id, b_id).filter(accepted=True).exists()


def friends_of(player_id: int) -> QuerySet[Any, int]:
    rows = involving(player_id).filter(accepted=True)
    return rows.annotate(other=F("asker") + F("asked") - player_id).values_list("other", flat=True)


def blocked_pairs(ids: Iterable[int]) -> set[tuple[int, int]]:
    """Among these players, in either direction, with the low id first."""
    among = list(ids)
    blocks = Barrier.objects.filter(kind=Barrier.Kind.BLOCK, player__in=among, other__in=among)
    return {(min(pair), max(pair)) for pair in blocks.values_list("player", "other")}


def blocked_by(player_id: int) -> QuerySet[Barrier, int]:
    blocks = Barrier.objects.filter(kind=Barrier.Kind.BLOCK, player=player_id)
    return blocks.values_list("other", flat=True)


def involving(player_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=player_id) | Q(asked=player_id))


def seen_by(player_id: int) -> QuerySet[Friendship]:
    """A blocked player's request is kept, so that it looks sent, but only they see it."""
    return involving(player_id).exclude(asker__in=blocked_by(player_id))


def of_pair(a_id: int, b_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=a_id, asked=b_id) | Q(asker=b_id, asked=a_id))


def state(friendship: Friendship, player_id: int) -> str:
    """What the other is to this player: a friend, one whom they asked, or one who is asking."""
    if friendship.accepted:
        return FRIEND
    return ASKED if friendship.asker_id == player_id else ASKING


def befriend(player: Player, other: Player) -> None:
    """Asks, or accepts if the other has asked."""
    with people.between(player, other):
        if blocked_by(player.pk).filter(other=other).exists():
            raise Problem(409, "blocked", _("Unblock this player first."))
        found = of_pair(player.pk, other.pk).first()
        if found is None:
            _ask(player, other)
        elif state(found, player.pk) == ASKING:
            _accept(found, player)


def part(player: Player, other: Player) -> None:
    """Ends a friendship, or withdraws or declines a request. Nobody is sent a notice."""
    with people.between(player, other):
        if of_pair(player.pk, other.pk).delete()[0]:
            notices.withdraw(REQUEST_NOTICE, [player.pk], who=other.pk)
            notices.withdraw(REQUEST_NOTICE, [other.pk], who=player.pk)
            people.changed(player.pk, other.pk)


def forget_old_requests() -> None:
    Friendship.objects.filter(accepted=False, since__lt=timezone.now() - REQUEST_LASTS).delete()


def _ask(player: Player, other: Player) -> None:
    _check_room_for_one_more(player.pk)
    if Friendship.objects.filter(asker=player, accepted=False).count() >= MOST_ASKED:
        raise Problem(409, "too_many", _("Too many of your requests are waiting. Cancel some."))
    pace.charge(REQUESTS, player.pk)
    Friendship.objects.create(asker=player, asked=other)
    people.changed(player.pk)
    if not blocked_by(other.pk).filter(other=player).exists():
        notices.send([other.pk], REQUEST_NOTICE, url=reverse("friends"), who=player.pk)
        people.changed(other.pk)


def _accept(request: Friendship, player: Player) -> None:
    _check_room_for_one_more(player.pk)
    _check_room_for_one_more(request.asker_id)
    request.accepted, request.since = True, timezone.now()
    request.save()
    notices.withdraw(REQUEST_NOTICE, [player.pk], who=request.asker_id)
    notices.send([request.asker_id], ACCEPTED_NOTICE, url=reverse("friends"), who=player.pk)
    people.changed(player.pk, request.asker_id)


def _check_room_for_one_more(player_id: int) -> None:
    if friends_of(player_id).count() >= MOST_FRIENDS:
        raise Problem(409, "too_many", _("One of you has as many friends as a player may have."))
