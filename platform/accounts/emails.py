"""A player's email address. It counts only once confirmed, and no answer says who has one."""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import credentials, mail
from accounts.api import Problem
from accounts.models import Player


def of(player: Player) -> dict[str, str | None]:
    found = dict(EmailAddress.objects.filter(user=player).values_list("verified", "email"))
    return {"email": found.get(True), "unconfirmed_email": found.get(False)}


@transaction.atomic
def offer(request: HttpRequest, player: Player, address: str) -> None:
    """The address that the player had stays in force until this one is confirmed."""
    _need_mail()
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if address.lower() != of(player)["email"]:
        EmailAddress.objects.add_new_email(request, player, address)


def confirm(request: HttpRequest, key: str) -> None:
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation is None:
        raise Problem(400, "bad_key", _("This link has been used, or is too old."))
    if not confirmation.confirm(request):
        raise Problem(409, "email_taken", _("Another account uses this address."))


@transaction.atomic
def remove(player: Player) -> None:
    mail.warn(player)
    EmailAddress.objects.filter(user=player).delete()


def ask_for_reset(address: str) -> None:
    _need_mail()
    for found in EmailAddress.objects.filter(email=address.lower(), verified=True):
        mail.offer_reset(found.user, found.email, credentials.reset_path(found.user))


def _need_mail() -> None:
    if not settings.SENDS_MAIL:
        raise Problem(409, "no_mail", _("This server sends no email."))
