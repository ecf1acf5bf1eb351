"""Blocking and muting."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player
from social import friends, notices, people
from social.models import Barrier

BLOCK, MUTE = Barrier.Kind.BLOCK, Barrier.Kind.MUTE
MOST_OF_A_KIND = 1000


def block(player: Player, other: Player) -> None:
    with people.between(player, other):
        if _put_up(player, other, BLOCK):
            friends.part(player, other)
            notices.withdraw_invitations(player.pk, other.pk)
            notices.withdraw_invitations(other.pk, player.pk)


def unblock(player: Player, other: Player) -> None:
    with people.between(player, other):
        if _take_down(player, other, BLOCK):
            # A request that was made meanwhile never arrives.
            friends.part(player, other)


def mute(player: Player, other: Player) -> None:
    with people.between(player, other):
        _put_up(player, other, MUTE)


def unmute(player: Player, other: Player) -> None:
    with people.between(player, other):
        _take_down(player, other, MUTE)


def unheard_by(player_id: int) -> QuerySet[Barrier, int]:
    """Those whom the player has blocked or muted."""
    return Barrier.objects.filter(player=player_id).values_list("other", flat=True)


def blockers_of(player_id: int) -> QuerySet[Barrier, int]:
    return Barrier.objects.filter(other=player_id, kind=BLOCK).values_list("player", flat=True)


def _put_up(player: Player, other: Player, kind: str) -> bool:
    own = Barrier.objects.filter(player=player, kind=kind)
    if own.filter(other=other).exists():
        return False
    if own.count() >= MOST_OF_A_KIND:
        raise Problem(409, "too_many", _("That list is full. Take someone off it first."))
    Barrier.objects.create(player=player, other=other, kind=kind)
    people.changed(player.pk)
    return True


def _take_down(player: Player, other: Player, kind: str) -> bool:
    people.changed(player.pk)
    return Barrier.objects.filter(player=player, other=other, kind=kind).delete()[0] > 0
