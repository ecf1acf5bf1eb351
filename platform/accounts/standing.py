"""What a banned player, or one who must choose a new name, can still reach."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import visits
from accounts.api import Problem
from accounts.models import Player


def open_to_banned[V](view: V) -> V:
    """Marks a function or a view class. It is open to those who must rename, too."""
    view.open_to_banned = True  # type: ignore[attr-defined]
    return view


def admit_call(request: HttpRequest, player: Player) -> None:
    visits.note(request, player.pk)
    if player.is_barred and not (request.resolver_match and is_open(request.resolver_match.func)):
        if player.is_banned:
            raise Problem(403, "banned", _("Your account is banned."))
        raise Problem(403, "must_rename", _("Choose a new name to go on."))


class Gate:
    """Middleware that admits to pages. Only a call's own authentication knows who makes it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        had_device = visits.DEVICE_COOKIE in request.COOKIES
        response = self.get_response(request)
        if not had_device:
            visits.hand_over_device(request, response)
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: object
    ) -> HttpResponse | None:
        if is_call(view) or is_open(view) or not isinstance(player := request.user, Player):
            return None
        visits.mark_device(request)
        visits.note(request, player.pk)
        if player.is_banned:
            return redirect("sanctions")
        if player.must_rename:
            onward = request.get_full_path() if request.method == "GET" else "/"
            return redirect_to_login(onward, "rename")
        return None


def is_call(view: object) -> bool:
    return hasattr(getattr(view, "view_class", None), "authentication_classes")


def is_open(view: object) -> bool:
    its_class = getattr(view, "view_class", None)
    return hasattr(view, "open_to_banned") or hasattr(its_class, "open_to_banned")
