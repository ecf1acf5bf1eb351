"""The desk's pages, each as its template and its context, and the one view for all its forms."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from rest_framework.exceptions import APIException

from accounts.authentication import signed_in
from games.tables import seating
from moderation import appeals, casework, guards, matches, samples, sanctions
from moderation.desk import acts, charts, files, lists
from moderation.forms import complain, page_number

type Page = tuple[str, dict[str, Any]]


def dashboard(request: HttpRequest) -> Page:
    period = request.GET.get("period")
    period = period if period in samples.PERIODS else samples.USUAL_PERIOD
    return "admin/dashboard.html", {
        "title": _("Dashboard"),
        "period": period,
        "charts": charts.draw(samples.PERIODS[period]),
        "draining": seating.is_draining(),
    }


def case(request: HttpRequest, case_id: int) -> Page:
    actor, page = signed_in(request), page_number(request)
    file = files.of_case(actor, case_id, page)
    return "admin/case.html", {
        **vars(file),
        "title": file.case.subject.name,
        "page": page,
        "cannot_judge": guards.objection(casework.check_judge, actor, file.case),
        "cannot_resolve": guards.objection(casework.check_free, actor, file.case),
        "cannot_sanction": guards.objection(guards.check_judge, actor, file.case.subject),
    }


def player(request: HttpRequest, player_id: int) -> Page:
    actor = signed_in(request)
    file = files.of_player(actor, player_id)
    return "admin/player.html", {
        "title": file.player.name,
        "history": file,
        "cannot_sanction": guards.objection(guards.check_judge, actor, file.player),
    }


def sanction(request: HttpRequest, sanction_id: int) -> Page:
    actor = signed_in(request)
    found = get_object_or_404(lists.sanctions(actor), pk=sanction_id)
    return "admin/sanction.html", {
        "title": found.get_kind_display(),
        "sanction": found,
        "cannot_judge": guards.objection(sanctions.check_judge, actor, found),
        "cannot_hear": guards.objection(appeals.check_judge, actor, found),
    }


def table(request: HttpRequest, table_id: str) -> Page:
    actor = signed_in(request)
    return "admin/table.html", {
        **vars(files.of_table(actor, table_id)),
        "title": _("Table %(id)s") % {"id": table_id},
        "cannot_judge": guards.objection(guards.check_table, actor, table_id),
    }


def form_for(act: acts.Act) -> Callable[..., HttpResponse]:
    @require_POST
    def send(request: HttpRequest, **where: object) -> HttpResponse:
        """It goes on to `then` if it succeeds and has one, or else `back` to the form's page."""
        onward = request.POST.get("back", "")
        try:
            done = act.do(signed_in(request), request.POST, **where)
        except APIException as error:
            complain(request, error)
        else:
            _confirm(request, act, done)
            onward = request.POST.get("then", onward)
        is_ours = onward.startswith(reverse("admin:index")) and onward.isprintable()
        return HttpResponseRedirect(onward if is_ours else reverse("admin:index"))

    return send


def _confirm(request: HttpRequest, act: acts.Act, done: Any) -> None:
    if act.service is not matches.void_all:
        messages.success(request, _("Done."))
        return
    count = len(done["voided"])
    voided = ngettext("%(count)d match is void.", "%(count)d matches are void.", count)
    messages.success(request, voided % {"count": count})
    if done["skipped"]:
        messages.warning(request, _("Matches that you have a part in were left as they are."))
