"""Deleting an account."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import names
from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from games.tables import steering
from home.data.holders import holders
from social import pace

# The same in every language, for programs.
WORD = "delete"
# Whoever finds a phone signed in must not be able to guess at its password here.
ATTEMPTS = Limit(rate=1 / 60, burst=10)


def word() -> str:
    return pgettext("typed to confirm", "delete")


def confirm(player: Player, given: str) -> None:
    """By the password; a guest has none, and types a word."""
    pace.charge(ATTEMPTS, player.pk, _("Too many tries. Try again in a minute."))
    if player.has_usable_password():
        if not player.check_password(given):
            raise Problem(403, "not_confirmed", _("That is not your password."))
    elif names.fold(given) not in (WORD, names.fold(word())):
        raise Problem(403, "not_confirmed", _("Type “%(word)s” to confirm.") % {"word": word()})


@transaction.atomic
def delete(player_id: int) -> None:
    row = Player.objects.filter(pk=player_id)
    # This lock lets tasks that are writing rows for the player finish, as an app may wait for them.
    if (player := row.select_for_update(no_key=True).first()) is None:
        return
    for app in reversed(holders().values()):
        app.erase(player)
    # This one lets nothing more refer to the player, who may have been seated meanwhile.
    row.select_for_update().get()
    steering.remove(player_id)
    player.delete()
