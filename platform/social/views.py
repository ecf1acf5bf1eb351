"""The pages of friends, of the blocked and of notices."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.text import plain
from social import barriers, circle, friends, inbox, notices, people, shapes

DEEDS = {
    "befriend": friends.befriend,
    "part": friends.part,
    "block": barriers.block,
    "unblock": barriers.unblock,
    "mute": barriers.mute,
    "unmute": barriers.unmute,
}


def _page[View: Callable[..., HttpResponse]](view: View) -> View:
    return require_safe(never_cache(login_required(view)))


@_page
def friends_page(request: HttpRequest) -> HttpResponse:
    player, typed = signed_in(request), plain(request.GET.get("name", "")[: people.LONGEST_TYPED])
    found = circle.relations(player.pk, people.search(typed))
    context = {"typed": typed, "found": found, **circle.of(player.pk)}
    return render(request, "social/friends.html", context)


@_page
def barriers_page(request: HttpRequest, kind: str) -> HttpResponse:
    context = circle.behind_barriers(signed_in(request).pk, kind, _before(request))
    return render(request, "social/barriers.html", {"kind": kind, **context})


@_page
def notices_page(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    context = inbox.page(player.pk, _before(request))
    notices.mark_read(player.pk, pk__in=[each["id"] for each in context["notices"]])
    return render(request, "social/notices.html", context)


@require_POST
@login_required
def relate(request: HttpRequest) -> HttpResponse:
    if (deed := DEEDS.get(request.POST.get("deed", ""))) is None:
        raise BadRequest
    try:
        deed(signed_in(request), people.named(request.POST.get("name", "")))
    except Problem as problem:
        messages.error(request, problem.message)
    back = plain(request.POST.get("next", ""))
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "friends")


def _before(request: HttpRequest) -> int | None:
    query = shapes.OlderSerializer(data=request.GET)
    if not query.is_valid():
        raise BadRequest
    before: int | None = query.validated_data.get("before")
    return before
