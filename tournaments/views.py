"""The pages that players and visitors see."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError

from accounts import staff
from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.models import Player, Role
from social import friends
from tournaments import acts, bracket, drawing, forms, reading, shapes, showcase, standings
from tournaments.models import PODIUM, Event, Stage

MOST_SUGGESTED = 100
# The fields of an act that a form sends several of.
LISTS = ("partners", "score")


def page[View: Callable[..., HttpResponse]](view: View) -> View:
    return require_safe(never_cache(view))


def page_number(request: HttpRequest) -> int:
    asked = shapes.EventPageSerializer(data=request.GET)
    if not asked.is_valid():
        raise Http404
    return int(asked.validated_data["page"])


@page
def events(request: HttpRequest) -> HttpResponse:
    number, past = page_number(request), "past" in request.GET
    found = reading.listed(request.user, past=past)[reading.page_of(number)]
    context = {"list": reading.paged(found, number), "past": past}
    return render(request, "tournaments/list.html", context | _staff(request))


@page
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    found = get_object_or_404(Event, pk=event_id)
    you, number = reading.part_of(found, request.user.pk), page_number(request)
    seed, rows = you["side"] and you["side"]["seed"], reading.page_of(number)
    tabs = {"about": _("Details"), "entrants": _("Entrants")}
    if not found.is_ahead and found.matches.exists():
        tabs = {"bracket": _("Matches"), "standings": _("Standings"), "about": _("Details")}
    tab = request.GET["tab"] if request.GET.get("tab") in tabs else next(iter(tabs))
    context: dict[str, Any] = {"event": found, "you": you, "seed": seed, "tabs": tabs, "tab": tab}
    context["prizes"] = reading.prizes(found)
    context["podium"] = reading.sides(found.entries.filter(place__lte=PODIUM).order_by("place"))
    context["following"] = Event.objects.filter(previous=found, public__gte=found.public).first()
    path = context["path"] = reading.matches(found, reading.of_seed(found, seed)) if seed else []
    if seed and found.stage == Stage.LIVE:
        context["has_more"] = bracket.has_more(found, found.entries.get(seed=seed))
    if tab == "bracket":
        keys = [key for each in path if (key := acts.parse_key(each["key"]))]
        context |= drawing.draw(found, request.GET.get("section"), keys)
    elif tab == "standings":
        context["list"] = reading.paged(standings.table(found, rows), number)
    elif tab == "entrants":
        context["list"] = reading.paged(reading.sides(reading.entrants(found)[rows]), number)
    else:
        query = urlencode({"seats": found.seats, "options": msgspec.json.encode(found.options)})
        context["rules_url"] = f"{reverse('rules', args=[found.rules])}?{query}"
        context["pool"] = f"{sum(prize['amount'] for prize in context['prizes']):,}"
    if found.is_open and request.user.pk and not you["side"]:
        known = Player.objects.filter(pk__in=friends.friends_of(request.user.pk)).order_by("key")
        context["friends"] = known.values_list("name", flat=True)[:MOST_SUGGESTED]
        context["partners"] = range(1, found.side_size)
    return render(request, "tournaments/event.html", context | _staff(request))


@page
def match(request: HttpRequest, event_id: str, key: str) -> HttpResponse:
    found, parsed = get_object_or_404(Event, pk=event_id), acts.parse_key(key)
    if not (parsed and (shown := reading.matches(found, found.matches.filter(**parsed._asdict())))):
        raise Http404
    sheet = shown[0]["sheet"]
    rounds = [
        [now - before for now, before in zip(totals, earlier, strict=True)]
        for totals, earlier in zip(sheet, [[0, 0], *sheet], strict=False)
    ]
    context = {"event": found, "match": drawing.with_rows(shown[0]), "rounds": rounds}
    return render(request, "tournaments/match.html", context | _staff(request))


@page
def from_table(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(showcase.event_of_table(table_id, request.user.pk) or "events")


@require_POST
def act(request: HttpRequest, event_id: str, name: str) -> HttpResponse:
    back = reverse("event", args=[event_id])
    if not request.user.is_authenticated:
        return redirect_to_login(back)
    data: dict[str, Any] = {field: text for field, text in request.POST.items() if text}
    data.pop("csrfmiddlewaretoken", None)
    for field in LISTS:
        if filled := list(filter(str.strip, request.POST.getlist(field))):
            data[field] = filled
        else:
            data.pop(field, None)
    if key := acts.parse_key(data.get("match", "")):
        back = reverse("event-match", args=[event_id, key])
    elif name in acts.ORGANISERS:
        back = reverse("manage-event", args=[event_id])
    try:
        acts.ACTS[name].perform(event_id, signed_in(request), data)
    except Problem as problem:
        messages.error(request, problem.message)
    except ValidationError as error:
        messages.error(request, " ".join(forms.sentences(error.detail)))
    else:
        if name in acts.ORGANISERS:
            messages.success(request, _("Done, and noted in the log."))
    return redirect(back)


def _staff(request: HttpRequest) -> dict[str, Any]:
    return {"is_organiser": staff.acts_as(request.user, Role.ORGANISER)}
