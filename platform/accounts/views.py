"""The pages that sign a player up, in and out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.forms import SignInForm, SignUpForm
from accounts.models import Player
from accounts.services import register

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
    def checked(request: HttpRequest) -> HttpResponseBase:
        # Django's form views take a PUT as they take a POST.
        if request.method in ("GET", "HEAD") or limit.allows(limits.address(request)):
            return view(request)
        return too_many(request)

    return checked


class SignIn(LoginView):
    form_class: Any = SignInForm
    template_name = "accounts/sign_in.html"


class SignUp(LoginView):
    form_class: Any = SignUpForm
    template_name = "accounts/sign_up.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if isinstance(request.user, Player) and not request.user.is_guest:
            return redirect(self.get_success_url())
        return super().get(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        arguments = super().get_form_kwargs()
        del arguments["request"]
        return arguments

    def form_valid(self, form: Any) -> HttpResponse:
        given = form.cleaned_data
        try:
            player = register(given["username"], given["password1"], self.request.user)
        except Problem as problem:
            form.add_error("username", problem.message)
            return self.form_invalid(form)
        login(self.request, player)
        return redirect(self.get_success_url())
