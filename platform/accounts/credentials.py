"""Passwords, and ending every way in at once."""

from allauth.account.forms import UserTokenForm, default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import access, mail, tokens
from accounts.api import Problem
from accounts.models import Player


@transaction.atomic
def set_password(player: Player, password: str) -> None:
    """Whoever knew the old password may have made a token with it, so all of those go too."""
    player.set_password(password)
    player.save(update_fields=["password"])
    sign_out_everywhere(player)
    mail.warn(player)


@transaction.atomic
def sign_out_everywhere(player: Player) -> None:
    """`update_session_auth_hash` afterwards keeps the caller's own session."""
    Player.objects.filter(pk=player.pk).update(sign_outs=F("sign_outs") + 1)
    player.refresh_from_db(fields=["sign_outs"])
    player.tokens.all().delete()
    access.recheck(player.pk)


@transaction.atomic
def issue_token(player: Player, name: str = "") -> str:
    """Refused if the password changed while it was being checked, or a thief's token would stay."""
    unchanged = Player.objects.filter(
        pk=player.pk, password=player.password, sign_outs=player.sign_outs
    )
    if not unchanged.select_for_update(no_key=True).exists():
        raise Problem(401, "bad_credentials", _("That name and password do not match."))
    return tokens.issue(player, name)


def reset_path(player: Player) -> str:
    """It works until the player signs in, or changes their password or address."""
    parts = [user_pk_to_url_str(player), default_token_generator.make_token(player)]
    return reverse("account_reset_password_from_key", args=parts)


def reset(key: str, password: str) -> None:
    """`key` is the last part of a reset path."""
    who, _dot, signature = key.partition(".")
    form = UserTokenForm({"uidb36": who, "key": signature})
    if not (who.isalnum() and form.is_valid() and isinstance(form.reset_user, Player)):
        raise Problem(400, "bad_key", _("This link has been used, or is too old."))
    set_password(form.reset_user, password)
