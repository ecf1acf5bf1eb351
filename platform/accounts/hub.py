"""The pages on which a player looks after their account."""

from contextlib import suppress
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.totp.internal.auth import clear_totp_secret
from allauth.mfa.totp.views import ActivateTOTPView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import credentials, emails, services, tokens, two_factor
from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.forms import AddressForm, NameForm, TokenForm
from accounts.staff import has_two_factor
from accounts.standing import open_to_banned
from accounts.views import View, registered

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def behind_password(view: View) -> View:
    """For whoever has just typed their password, so that a borrowed phone is not enough."""
    return registered(reauthentication_required(view))


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@open_to_banned
@never_cache
@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", services.summary(signed_in(request)))


@open_to_banned
@login_required
@shows_a_form
def rename(request: HttpRequest) -> HttpResponse:
    player, form = signed_in(request), NameForm(posted(request))
    if player.must_rename and form.is_valid():
        try:
            services.rename(player, form.cleaned_data["username"])
        except Problem as problem:
            form.add_error("username", problem.message)
    if not player.must_rename:
        return redirect(get_next_redirect_url(request) or "home")
    return render(request, "accounts/rename.html", {"form": form})


@open_to_banned
@registered
@require_POST
def sign_out_elsewhere(request: HttpRequest) -> HttpResponse:
    credentials.sign_out_everywhere(signed_in(request))
    update_session_auth_hash(request, signed_in(request))
    messages.success(request, _("Every other device is signed out, and every token is revoked."))
    return redirect("account")


@behind_password
@shows_a_form
def email(request: HttpRequest) -> HttpResponse:
    player, form = signed_in(request), AddressForm(posted(request))
    if "remove" in request.POST:
        emails.remove(player)
        return redirect("account_email")
    if settings.SENDS_MAIL and form.is_valid():
        emails.offer(request, player, form.cleaned_data["email"])
        return redirect("account_email")
    return render(request, "accounts/email.html", services.summary(player) | {"form": form})


@behind_password
@shows_a_form
def token_list(request: HttpRequest) -> HttpResponse:
    player, form, made = signed_in(request), TokenForm(posted(request)), None
    if form.is_valid():
        with suppress(Problem):
            # Shown in this answer, so that it is never kept in a session or a cookie.
            made, form = credentials.issue_token(player, form.cleaned_data["name"]), TokenForm()
    page = tokens.listed(player, request.GET.get("page"))
    return render(request, "accounts/tokens.html", {"form": form, "made": made, "page": page})


@registered
@require_POST
def revoke_token(request: HttpRequest, handle: str) -> HttpResponse:
    # A second tap finds it gone.
    with suppress(Problem):
        tokens.revoke(signed_in(request), handle)
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")


class SwitchOnTwoFactor(ActivateTOTPView):
    def form_valid(self, form: Any) -> HttpResponse:
        with suppress(Problem):
            two_factor.switch_on(signed_in(self.request), form.secret)
            update_session_auth_hash(self.request, signed_in(self.request))
        clear_totp_secret(self.request)
        return redirect("mfa_index")


@behind_password
@shows_a_form
def two_factor_page(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    if not has_two_factor(player):
        return redirect("mfa_activate_totp")
    try:
        if "off" in request.POST:
            two_factor.switch_off(player)
            messages.success(request, _("Two-factor sign-in is off."))
            return redirect("account")
        if "renew" in request.POST:
            two_factor.renew_recovery_codes(player)
            messages.success(request, _("Your old recovery codes no longer work."))
            return redirect("mfa_index")
    except Problem as problem:
        messages.error(request, problem.message)
    return render(request, "mfa/index.html", {"codes": two_factor.recovery_codes(player)})
