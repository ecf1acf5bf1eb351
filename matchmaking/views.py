"""The waiting screen, choosing a duo partner, and the leaderboards."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework.exceptions import NotAuthenticated

from accounts.api import Problem
from accounts.models import Player
from accounts.views import as_player, too_many
from games.tables.seating import live_table
from matchmaking import duos, queues, seasons
from matchmaking.calls import look_up
from matchmaking.modes import MODES, RANKED, Mode, as_key
from matchmaking.shapes import BoardQuerySerializer, QueueSerializer
from social import friends, presence


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, key: str) -> HttpResponse:
    """A POST joins the queue, or with `bots` starts a table. A GET is the waiting screen."""
    if (mode := MODES.get(as_key(key))) is None:
        raise Http404
    asked = QueueSerializer(
        data=request.POST.dict() | {"mode": key, "partner": request.GET.get("with") or None}
    )
    if not asked.is_valid() or (asked.validated_data["bots"] and mode.ranked):
        return render(request, "400.html", status=400)
    player = request.user if isinstance(request.user, Player) else None
    if mode.ranked and (player is None or player.is_guest):
        return redirect_to_login(request.get_full_path(), "sign-up")
    if request.method == "POST":
        given = asked.validated_data
        return _join(request, mode, given["level"] if given["bots"] else None)
    if player is None:
        return redirect("home")
    context: dict[str, object] = {"mode": mode, "seats": range(mode.rules.seats)}
    context["partner"] = asked.validated_data["partner"] or ""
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
    except Problem as problem:
        if problem.code == "throttled":
            return too_many(request)
        # The waiting screen asks again, and shows any other refusal.
        if problem.code == "seated" and (table := live_table(player)):
            return redirect("table", table)
    return redirect("play", mode.key)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def duo(request: HttpRequest) -> HttpResponse:
    """A POST queues for Ranked with `friend`, and invites them. A GET offers one's friends."""
    player = request.user
    if not isinstance(player, Player) or player.is_guest:
        return redirect_to_login(request.path, "sign-up")
    if request.method == "POST":
        asked = QueueSerializer(
            data={"mode": RANKED.key, "partner": request.POST.get("friend", "")}
        )
        if not asked.is_valid():
            return render(request, "400.html", status=400)
        try:
            partner = duos.named(asked.validated_data["partner"])
            queues.join(player, RANKED, partner)
        except Problem as problem:
            messages.error(request, problem.message)
            return redirect("duo")
        return redirect(duos.address(partner.name))
    ids = list(friends.friends_of(player.pk))
    online = presence.online(ids)
    able = Player.objects.filter(pk__in=ids, is_guest=False, is_program=False)
    listed = sorted((pk not in online, name) for pk, name in able.values_list("pk", "name"))
    return render(request, "matchmaking/duo.html", {"friends": listed})


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    query = BoardQuerySerializer(data=request.GET)
    if not query.is_valid():
        raise Http404
    asked, viewer = query.validated_data, request.user if isinstance(request.user, Player) else None
    try:
        page = look_up(asked, viewer)
    except NotAuthenticated:
        return redirect_to_login(request.get_full_path())
    if page is None:
        messages.info(request, _("You are not on this leaderboard."))
        page = look_up(asked | {"me": False}, viewer)
    if page is None or (page.page > 1 and not page.players):
        raise Http404
    latest, number = seasons.current().number, page.season.number
    context = {
        "board": page,
        "q": asked.get("q", ""),
        "earlier": number - 1,
        "later": number < latest and number + 1,
    }
    return render(request, "matchmaking/leaderboard.html", context)
