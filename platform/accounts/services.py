"""Becoming a registered player, and being one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import emails, names
from accounts.api import Problem
from accounts.models import Player
from accounts.staff import has_two_factor


def register(name: str, password: str, caller: object = None, *, program: bool = False) -> Player:
    """A caller who is a guest keeps their row, and with it their seat, tokens and history.

    A program always gets a new account, since the guest may be in a queue or at a table.
    """
    guest = caller.pk if isinstance(caller, Player) and caller.is_guest else None
    with _claiming_a_name():
        if guest is None or program:
            return Player.objects.create_user(name, password, is_program=program)
        player = Player.objects.select_for_update(no_key=True).get(pk=guest)
        if not player.is_guest:
            raise Problem(409, "registered", _("You have already signed up."))
        player.is_guest = False
        player.set_name(name)
        player.set_password(password)
        player.save()
        return player


def rename(player: Player, name: str) -> None:
    """Only when a moderator demands it: a name is how others know whom they play."""
    with _claiming_a_name():
        locked = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if not locked.must_rename:
            raise Problem(409, "named", _("Your name cannot be changed."))
        if names.fold(name) == locked.key or names.look(name) == names.look(locked.name):
            raise Problem(409, "same_name", _("Choose a name that is not like your old one."))
        locked.set_name(name)
        locked.must_rename = False
        locked.save()
    player.refresh_from_db()


def summary(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "guest": player.is_guest,
        "roles": player.roles,
        "banned": player.is_banned,
        "must_rename": player.must_rename,
        "two_factor": has_two_factor(player),
        "sends_mail": settings.SENDS_MAIL,
        **emails.of(player),
    }


@contextmanager
def _claiming_a_name() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        taken = _("That name, or one that looks like it, is taken.")
        raise Problem(409, "name_taken", taken) from None
