"""The host's form, the invitation and the room. Only a POST makes a guest or takes a seat."""

from collections.abc import Callable, Mapping
from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.models import Player
from accounts.views import as_player
from games.bots import LEVELS, REGULAR
from games.rooms import codes, door, forms, hosting, invitations, links, services, states, summary
from games.rooms.models import Room
from games.rooms.terms import Terms
from games.tables.seating import live_table
from social import people

QR_BORDER = 3


def _page[View: Callable[..., HttpResponse]](view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(ensure_csrf_cookie(view)))


@_page
def new_room(request: HttpRequest) -> HttpResponse:
    def create(terms: Terms) -> str:
        door.allow_new_room(request)
        return services.open_room(as_player(request), terms)

    return _terms_form(request, forms.usual_terms(request.GET.get("rules")), create)


@_page
def room_settings(request: HttpRequest, code: str) -> HttpResponse:
    try:
        found = _find(request, code)
    except Problem as problem:
        return _code_form(request, code, problem)
    if not found.occupants.filter(player=request.user.pk, hosting=True).exists():
        return redirect("room", found.code)

    def change(terms: Terms) -> str:
        hosting.change_terms(found.code, signed_in(request), terms)
        return found.code

    return _terms_form(request, found.terms, change, code=found.code)


@require_POST
@login_required
def invite_friend(request: HttpRequest) -> HttpResponse:
    """To the room that the player is in, or else to a new one on the usual terms."""
    player = signed_in(request)
    try:
        friend = people.named(request.POST.get("friend", ""))
        with transaction.atomic():
            if (code := invitations.current_room(player)) is None:
                door.allow_new_room(request)
                code = services.open_room(player, forms.usual_terms(None))
            invitations.invite(code, player, friend)
    except Problem as problem:
        messages.error(request, problem.message)
        return redirect("friends")
    messages.success(request, _("Your invitation is sent."))
    return redirect("room", code)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """The summary for the form as it stands."""
    return render(request, "rooms/summary.html", _summary(request.GET))


@_page
def join_room(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _code_form(request, "")
    return room(request, request.POST.get("code", ""))


@_page
def room(request: HttpRequest, code: str) -> HttpResponse:
    try:
        found = _find(request, code)
        state = states.look(found.code, request.user.pk)
    except Problem as problem:
        return _code_form(request, code, problem)
    if state["seat"] is None:
        return _invitation(request, found, state)
    if request.method == "POST" or code != found.code:
        return redirect("room", found.code)
    link = links.invitation(request, found.code)
    context = {
        "room": state,
        "code": codes.spaced(found.code),
        "link": link,
        "is_local": links.is_local(link),
        "qr": segno.make_qr(link).svg_data_uri(light="#fff", border=QR_BORDER, omitsize=True),
        "levels": list(LEVELS),
        "usual_level": REGULAR,
    }
    return render(request, "rooms/room.html", context)


def _invitation(request: HttpRequest, found: Room, state: Mapping[str, Any]) -> HttpResponse:
    caller = request.user if isinstance(request.user, Player) else None
    context: dict[str, Any] = {"room": state}
    status = 200
    try:
        services.check_welcome(found, caller)
        if request.method == "POST":
            services.join(found.code, as_player(request))
            return redirect("room", found.code)
    except Problem as problem:
        context |= {"problem": problem, "table": caller and live_table(caller)}
        status = problem.status_code if request.method == "POST" else status
    return render(request, "rooms/invitation.html", context, status=status)


def _terms_form(
    request: HttpRequest, initial: Terms, save: Callable[[Terms], str], code: str | None = None
) -> HttpResponse:
    sent = request.POST.dict() if request.method == "POST" else forms.fields(initial)
    context, status = {**forms.layout(sent), **_summary(sent), "code": code}, 200
    if request.method == "POST":
        try:
            return redirect("room", save(forms.read(sent)))
        except Problem as problem:
            context["complaint"], status = _plain(problem), problem.status_code
    return render(request, "rooms/form.html", context, status=status)


def _summary(sent: Mapping[str, Any]) -> dict[str, Any]:
    try:
        terms = forms.read(sent)
    except Problem as problem:
        return {"complaint": _plain(problem)}
    return {"sentences": summary.sentences(terms), "rules_url": summary.rules_url(terms)}


def _plain(problem: Problem) -> str:
    """A refusal quotes a setting's name for programs; on a page it is just a word."""
    words = problem.message.replace("`", "")
    return words[:1].upper() + words[1:]


def _code_form(request: HttpRequest, typed: str, problem: Problem | None = None) -> HttpResponse:
    status = problem.status_code if problem else 200
    return render(request, "rooms/join.html", {"typed": typed, "problem": problem}, status=status)


def _find(request: HttpRequest, typed: str) -> Room:
    if found := Room.objects.filter(code=door.find(request, typed)).first():
        return found
    raise door.no_such_room()
