from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.tables import services
from games.tables.models import Table


@require_safe
@login_required
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        with services.opened(table_id) as replica:
            view = replica.view(replica.seat_of(request.user.pk))
    except Table.DoesNotExist:
        raise Http404 from None
    return render(request, "tables/table.html", {"table": replica.table, "view": view})
