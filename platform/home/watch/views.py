from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.api import Problem
from accounts.views import as_player, too_many
from games.tables.seating import watchable
from home.watch import tables
from home.watch.calls import WatchPageSerializer


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    asked = WatchPageSerializer(data=request.GET)
    if not asked.is_valid():
        raise Http404
    page = tables.page(asked.validated_data["page"])
    # The list shrinks as matches end, so a page that was linked to may be gone.
    if page["page"] > 1 and not page["tables"]:
        return redirect("watch")
    return render(request, "home/watch.html", page)


@require_POST
def pull_up_a_chair(request: HttpRequest, table_id: str) -> HttpResponse:
    """A table's socket needs an account, so a visitor becomes a guest."""
    if not watchable().filter(id=table_id).exists():
        messages.info(request, _("That match is over."))
        return redirect("watch")
    try:
        as_player(request)
    except Problem:
        return too_many(request)
    return redirect("table", table_id)
