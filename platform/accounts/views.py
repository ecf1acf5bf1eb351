"""The pages that sign a player up, in and out, and the guards that other pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.base.views import AuthenticateView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.models import Player
from accounts.standing import open_to_banned

type View = Callable[..., HttpResponseBase]


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)


def as_player(request: HttpRequest) -> Player:
    """The caller, who becomes a guest if they were only a visitor."""
    if not request.user.is_authenticated:
        if not limits.NEW_GUESTS.allows(limits.address(request)):
            raise Problem(429, "throttled", _("Too many new guests. Try again in a few seconds."))
        login(request, Player.objects.create_guest())
    return signed_in(request)


def limited(limit: limits.Limit, view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        # Django's form views take a PUT as they take a POST.
        if request.method in ("GET", "HEAD") or limit.allows(limits.address(request)):
            return view(request, **parts)
        return too_many(request)

    return checked


def registered(view: View) -> View:
    """A private page: a visitor signs in first, and a guest signs up."""

    @wraps(view)
    def checked(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if isinstance(request.user, Player) and not request.user.is_guest:
            return view(request, **parts)
        door = "sign-up" if request.user.is_authenticated else "sign-in"
        return redirect_to_login(request.get_full_path(), door)

    return never_cache(checked)


class SignUp(allauth.SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, Player) and not request.user.is_guest:
            return redirect(get_next_redirect_url(request) or "home")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except Problem as problem:
            form.add_error("username", problem.message)
            return cast(HttpResponse, self.form_invalid(form))


@open_to_banned
class SecondFactor(AuthenticateView):
    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Allauth takes a post without a code for a security key's, and we accept none."""
        if request.method == "POST" and "code" not in request.POST:
            request.POST = QueryDict("code=")
        super().setup(request, *args, **kwargs)


@open_to_banned
class SignOut(allauth.LogoutView):
    http_method_names = ["post", "options"]


class FromMail:
    def logout(self) -> None:
        """Allauth signs out whoever opens another's link, which would cost a guest everything."""


@open_to_banned
class ConfirmEmail(FromMail, allauth.ConfirmEmailView):
    pass


@open_to_banned
class NewPassword(FromMail, allauth.PasswordResetFromKeyView):
    success_url = reverse_lazy("sign-in")


@open_to_banned
class ForgotPassword(allauth.PasswordResetView):
    success_url = reverse_lazy("sign-in")

    def get_template_names(self) -> list[str]:
        return super().get_template_names() if settings.SENDS_MAIL else ["accounts/no_mail.html"]

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return redirect("account_reset_password")
        sent = _("If an account has confirmed that address, a link is on its way.")
        messages.success(self.request, sent)
        return super().form_valid(form)
