from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import signed_in
from games.stats.achievements import TURBO
from home.profile import chart, reading
from home.profile.calls import BeforeSerializer

MATCHES_SHOWN = 5


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = reading.named(name), request.user.pk
    context = reading.overview(player, viewer) | reading.matches(player, viewer, size=MATCHES_SHOWN)
    context["chart"] = chart.draw([each.points for each in context["points"]])
    context["earned"] = [each for each in context["achievements"] if each.earned_at]
    return render(request, "home/profile/profile.html", context)


@require_safe
@never_cache
def matches(request: HttpRequest, name: str) -> HttpResponse:
    player, asked = reading.named(name), BeforeSerializer(data=request.GET)
    if not asked.is_valid():
        raise Http404
    before = asked.validated_data["before"]
    context = reading.matches(player, request.user.pk, before)
    return render(
        request, "home/profile/matches.html", context | {"player": player, "before": before}
    )


@require_safe
@never_cache
def achievements(request: HttpRequest, name: str) -> HttpResponse:
    player = reading.named(name)
    every = reading.achievements(player)
    context = {
        "player": player,
        "achievements": every,
        "earned": [each for each in every if each.earned_at],
        "general": [each for each in every if each.achievement.mode != TURBO],
        "turbo": [each for each in every if each.achievement.mode == TURBO],
    }
    return render(request, "home/profile/achievements.html", context)


@require_safe
@login_required
def own_achievements(request: HttpRequest) -> HttpResponse:
    """For a notice, whose address has to outlast a change of name."""
    return redirect("achievements", signed_in(request).name)
