"""The waiting screen and the leaderboard."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from accounts.api import Problem
from accounts.models import Player
from accounts.views import as_player, too_many
from games.tables.seating import live_table
from matchmaking import ladder, queues
from matchmaking.calls import PageNumberSerializer, QueueSerializer
from matchmaking.modes import MODES, Mode, as_key


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, key: str) -> HttpResponse:
    """A POST joins the queue, or with `bots` starts a table. A GET is the waiting screen."""
    if (mode := MODES.get(as_key(key))) is None:
        raise Http404
    asked = QueueSerializer(data=request.POST.dict() | {"mode": key})
    if not asked.is_valid() or (asked.validated_data["bots"] and mode.ranked):
        return render(request, "400.html", status=400)
    player = request.user if isinstance(request.user, Player) else None
    if mode.ranked and (player is None or player.is_guest):
        return redirect_to_login(request.path, "sign-up")
    if request.method == "POST":
        given = asked.validated_data
        return _join(request, mode, given["level"] if given["bots"] else None)
    if player is None:
        return redirect("home")
    context = {"mode": mode, "seats": range(mode.rules.seats)}
    return render(request, "matchmaking/waiting.html", context)


def _join(request: HttpRequest, mode: Mode, bots: str | None) -> HttpResponse:
    try:
        player = as_player(request)
    except Problem:
        return too_many(request)
    try:
        if bots:
            return redirect("table", queues.play_bots(player, mode, bots).id)
        queues.join(player, mode)
    except Problem:
        if table := live_table(player):
            return redirect("table", table)
    return redirect("play", mode.key)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    asked = PageNumberSerializer(data=request.GET)
    if not asked.is_valid():
        raise Http404
    page = ladder.page(asked.validated_data["page"])
    if page.page > 1 and not page.players:
        raise Http404
    return render(request, "matchmaking/leaderboard.html", {"board": page})
