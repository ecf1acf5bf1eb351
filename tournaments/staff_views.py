"""The organiser's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.api import Problem
from accounts.authentication import signed_in
from tournaments import acts, forms, importing, journal, organising, reading, sheets
from tournaments.locking import check_organiser
from tournaments.models import Event
from tournaments.terms import EventTermsSerializer
from tournaments.views import page_number

type View = Callable[..., HttpResponse]


def for_organisers(view: View) -> View:
    """The view is given the event, if its address names one."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, event_id: str | None = None) -> HttpResponse:
        event = get_object_or_404(Event, pk=event_id) if event_id else None
        try:
            check_organiser(request.user, event)
        except Problem as problem:
            return render(request, "403.html", {"why": problem.message}, status=403)
        return view(request, event)

    return checked


@for_organisers
def terms(request: HttpRequest, event: Event | None) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = forms.EventForm(sent, event)
    if form.is_bound:
        try:
            checked = (acts.ReviseSerializer if event else EventTermsSerializer)(data=form.terms())
            if checked.is_valid() and not form.errors:
                if event:
                    organising.revise(event.id, signed_in(request), **checked.validated_data)
                return redirect(
                    event or organising.announce(signed_in(request), **checked.validated_data)
                )
            form.complain(checked.errors)
        except Problem as problem:
            form.add_error(None, problem.message)
    return render(request, "tournaments/form.html", {"form": form, "event": event})


@for_organisers
def manage(request: HttpRequest, event: Event) -> HttpResponse:
    number = page_number(request)
    log = reading.paged(journal.entries(event, reading.page_of(number)), number)
    context = {"event": event, "list": log, "prizes": reading.prizes(event)}
    return render(request, "tournaments/manage.html", context)


@for_organisers
def import_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    context: dict[str, Any] = {"event": event, "headings": sheets.usual_headings(event.side_size)}
    if request.method == "POST":
        sheet = b"".join(each.read() for each in request.FILES.getlist("sheet")[:1])
        given = acts.RulingSerializer(data={"reason": request.POST.get("reason", "")})
        organiser = signed_in(request)
        try:
            if "preview" in request.POST:
                context["report"] = importing.preview(event, organiser, sheet)
            elif not given.is_valid():
                context["complaint"] = _("Give a reason.")
            else:
                context["report"] = importing.invite(
                    event.id, organiser, sheet, **given.validated_data
                )
        except Problem as problem:
            context["complaint"] = problem.message
        if context.get("report", {}).get("imported"):
            messages.success(request, _("They are invited, and each must now accept."))
            return redirect("manage-event", event.id)
    return render(request, "tournaments/import.html", context)
