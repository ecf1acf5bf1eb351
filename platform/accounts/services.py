"""Becoming a registered player."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player


def register(name: str, password: str, caller: object = None, *, program: bool = False) -> Player:
    """A caller who is a guest keeps their row, and with it their seat, tokens and history.

    A program always gets a new account, since the guest may be in a queue or at a table.
    """
    guest = caller.pk if isinstance(caller, Player) and caller.is_guest else None
    try:
        if guest is None or program:
            return Player.objects.create_user(name, password, is_program=program)
        with transaction.atomic():
            player = Player.objects.select_for_update(no_key=True).get(pk=guest)
            if not player.is_guest:
                raise Problem(409, "registered", _("You have already signed up."))
            player.is_guest = False
            player.set_name(name)
            player.set_password(password)
            player.save()
            return player
    except IntegrityError:
        taken = _("That name, or one that looks like it, is taken.")
        raise Problem(409, "name_taken", taken) from None
