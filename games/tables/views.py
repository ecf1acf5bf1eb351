from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.engine.refusal import Refusal
from games.tables import services, wording
from games.tables.models import Table
from games.tables.replica import Replica


@require_safe
@login_required
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        view = services.view(table_id, request.user.pk)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        return render(request, "403.html", {"why": wording.message(refusal)}, status=403)
    return render(request, "tables/table.html", {"view": view})


@require_safe
@never_cache
def replay(request: HttpRequest, table_id: str) -> HttpResponse:
    """Whoever has the address of a finished match may look back on it."""
    if get_object_or_404(Table.objects.only("live"), pk=table_id).live:
        return redirect("table", table_id)
    replica = Replica.load(table_id)
    view = replica.view(replica.seat_of(request.user.pk))
    return render(request, "tables/replay.html", {"view": view})
