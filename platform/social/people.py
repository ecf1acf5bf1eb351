"""Finding players by name, and holding two of them still."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names, pokes
from accounts.api import Problem
from accounts.models import Player
from accounts.text import plain
from social import topics

MOST_FOUND = 10
# Room for spaces and marks that folding drops.
LONGEST_TYPED = 4 * names.LONGEST


def named(name: str) -> Player:
    if player := Player.objects.filter(key=_key(name)).first():
        return player
    raise _nobody()


def search(typed: str) -> list[Player]:
    """Those whose names begin so. A range, unlike LIKE, can use the index on the key."""
    if not (key := _key(typed)):
        return []
    following = Player.objects.filter(key__gte=key).order_by("key")[:MOST_FOUND]
    return [each for each in following if each.key.startswith(key)]


@contextmanager
def between(player: Player, other: Player) -> Iterator[None]:
    """Whatever changes how two players stand holds both rows, so a block cannot be outrun."""
    if player.pk == other.pk:
        raise Problem(400, "yourself", _("That is you."))
    both = Player.objects.filter(pk__in=[player.pk, other.pk]).order_by("pk")
    with transaction.atomic():
        if len(both.select_for_update(no_key=True).values_list("pk")) < 2:
            raise _nobody()
        yield


def changed(*player_ids: int) -> None:
    pokes.poke(*(topics.own(topics.FRIENDS, each) for each in player_ids))


def _key(typed: str) -> str:
    return names.fold(plain(typed[:LONGEST_TYPED]))


def _nobody() -> Problem:
    return Problem(404, "no_such_player", _("No player has that name."))
