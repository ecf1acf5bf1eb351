"""The players' own pages: reporting someone, and what came of reports and sanctions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from rest_framework.exceptions import APIException

from accounts import limits
from accounts.api import valid
from accounts.authentication import signed_in
from accounts.standing import open_to_banned
from moderation import appeals, bodies, paging, reports, shapes
from moderation.forms import complain, page_number
from moderation.models import Complaint


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def report(request: HttpRequest, name: str) -> HttpResponse:
    subject, status = reports.player_named(name), 200
    if subject is None:
        raise Http404
    sent = request.POST if request.method == "POST" else request.GET
    if request.method == "POST":
        try:
            given = valid(bodies.NewReportSerializer(data=sent.dict() | {"player": subject.name}))
            reports.file(signed_in(request), limits.address(request), **given)
        except APIException as error:
            status = complain(request, error)
        else:
            messages.success(request, _("Thank you. We will tell you what a moderator decides."))
            return redirect("sanctions")
    context = {
        "subject": subject,
        "sent": sent.dict(),
        "reasons": Complaint.choices,
        "longest": bodies.LONGEST_TEXT,
    }
    return render(request, "moderation/report.html", context, status=status)


@open_to_banned
@require_safe
@login_required
@never_cache
def sanctions(request: HttpRequest) -> HttpResponse:
    player, page = signed_in(request), page_number(request)
    given, more_given = paging.cut(shapes.sanctions_of(player), page)
    made, more_made = paging.cut(shapes.reports_by(player), page)
    context = {
        "sanctions": given,
        "reports": made,
        "page": page,
        "more": more_given or more_made,
        "longest": bodies.LONGEST_TEXT,
    }
    return render(request, "moderation/sanctions.html", context)


@open_to_banned
@require_POST
@login_required
def appeal(request: HttpRequest, sanction_id: int) -> HttpResponse:
    try:
        given = valid(bodies.WordsSerializer(data=request.POST))
        appeals.lodge(signed_in(request), sanction_id, **given)
    except APIException as error:
        complain(request, error)
    return redirect("sanctions")
