from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import signed_in
from accounts.models import Player
from games.bots import LEVELS, REGULAR
from games.lessons.courses import TILES
from games.lessons.services import has_passed
from games.stats.models import Line
from games.tables.models import Table
from games.tables.seating import live_table
from home import menu, summaries
from matchmaking import ladder
from tournaments import showcase

LEADERS_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = menu.offers() | {"board": ladder.page(size=LEADERS_SHOWN)}
    context |= {"levels": LEVELS, "usual_level": REGULAR, "event": showcase.featured()}
    if isinstance(player := request.user, Player):
        context |= {"table": live_table(player), "entry": ladder.last_match(player)}
        has_played = Line.objects.filter(player=player).exists()
        context["knows_the_game"] = has_played or has_passed(player.pk, TILES)
    return render(request, "home/home.html", context)


@require_safe
@login_required
@never_cache
def after(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.defer("record"), id=table_id)
    summary = summaries.match(table, signed_in(request))
    has_quit = summary["seat"] and not summary["seat"].live
    if not (summary["result"] or has_quit):
        return redirect("table", table_id)
    return render(request, "home/after.html", summary)
