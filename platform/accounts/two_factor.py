"""Codes from an authenticator app, and the recovery codes that stand in for it."""

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import credentials, mail
from accounts.api import Problem
from accounts.models import Player
from accounts.staff import has_two_factor


@transaction.atomic
def switch_on(player: Player, secret: str) -> None:
    """Older sessions and tokens end, so that each one there is has passed both factors."""
    _lock(player)
    if has_two_factor(player):
        raise Problem(409, "two_factor_on", _("Two-factor sign-in is already on."))
    TOTP.activate(player, secret)
    RecoveryCodes.activate(player)
    credentials.sign_out_everywhere(player)
    mail.warn(player)


@transaction.atomic
def switch_off(player: Player) -> None:
    if _lock(player).roles:
        raise Problem(409, "staff", _("Staff cannot switch two-factor sign-in off."))
    forget(player)
    mail.warn(player)


def forget(player: Player) -> None:
    Authenticator.objects.filter(user=player).delete()


def recovery_codes(player: Player) -> list[str]:
    """Those not used yet."""
    found = Authenticator.objects.filter(user=player, type=Authenticator.Type.RECOVERY_CODES)
    return [code for each in found for code in RecoveryCodes(each).get_unused_codes()]


@transaction.atomic
def renew_recovery_codes(player: Player) -> None:
    _lock(player)
    if not has_two_factor(player):
        raise Problem(409, "two_factor_off", _("Two-factor sign-in is off."))
    Authenticator.objects.filter(user=player, type=Authenticator.Type.RECOVERY_CODES).delete()
    RecoveryCodes.activate(player)


def _lock(player: Player) -> Player:
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)
