"""The three mails that a player can get. Without SMTP none is sent, stored or logged."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from allauth.account.models import EmailAddress
from allauth.core import context
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player

logger = logging.getLogger(__name__)

# Off the request's thread, so that an answer's delay cannot tell whether a mail was sent. Not a
# Celery task: a slow mail server would hold up a worker, and the broker would hold the links.
POSTMAN = ThreadPoolExecutor(1, "mail")


def confirm_address(player: Player, address: str, path: str) -> None:
    text = _("Open this link to use this address for %(name)s. If that is not you, ignore it.")
    _send("confirm", address, _("Confirm your email address"), text % {"name": player.name}, path)


def offer_reset(player: Player, address: str, path: str) -> None:
    text = _("Open this link to choose a new password for %(name)s. If you did not ask, ignore it.")
    _send("reset", address, _("Choose a new password"), text % {"name": player.name}, path)


def warn(player: Player, address: str | None = None) -> None:
    """Tell the player's confirmed address, or the one that they had, of a change."""
    confirmed = EmailAddress.objects.get_verified(player)
    if address := address or (confirmed.email if confirmed else None):
        text = _(
            "The password, email address or two-factor sign-in of %(name)s has changed. "
            "If that was not you, choose a new password now."
        ) % {"name": player.name}
        path = reverse("account_reset_password")
        _send("warn", address, _("Your account has changed"), text, path)


def _send(kind: str, address: str, subject: str, text: str, path: str) -> None:
    # Counted by kind, so that nobody can use up a player's reset links with other mail.
    if settings.SENDS_MAIL and limits.MAILS.allows(f"{kind} {address}"):
        body = f"{text}\n\n{_link(path)}\n"
        message = EmailMessage(f"Chaikhana: {subject}", body, to=[address])
        transaction.on_commit(partial(POSTMAN.submit, _deliver, message))


def _link(path: str) -> str:
    """Whoever asks for a link writes its `Host` header, so the public address comes first."""
    origins = settings.CSRF_TRUSTED_ORIGINS
    return str(origins[0] + path if origins else context.request.build_absolute_uri(path))


def _deliver(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        # Its text may quote the mail or the address.
        logger.warning("A mail could not be sent: %s", type(error).__name__)
