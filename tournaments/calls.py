"""`events`, and the calls under `events/ID`. Whoever has an event's id may read it."""

from collections.abc import Callable, Mapping
from typing import IO, Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import schema
from accounts.api import Problem, valid
from accounts.authentication import signed_in
from accounts.limits import CallThrottle, Limit
from tournaments import (
    acts,
    eligibility,
    exporting,
    importing,
    journal,
    organising,
    reading,
    shapes,
    showcase,
    standings,
)
from tournaments.locking import check_organiser
from tournaments.models import Event
from tournaments.terms import EventTermsSerializer

THE_EVENT = {200: shapes.EventDetailSerializer}
PAGED = [shapes.EventPageSerializer]


def described[F: Callable[..., Any]](*about: Any, **more: Any) -> Callable[[F], F]:
    return schema.described(*about, tags=["events"], **more)


def _detail(request: Request, event_id: str, status: int = 200) -> Response:
    event = get_object_or_404(Event, pk=event_id)
    more = {"prizes": reading.prizes(event), "you": reading.part_of(event, request.user.pk)}
    return Response(shapes.EventSerializer(event).data | more, status)


def _page(request: Request, rows: Callable[[slice], Any]) -> Response:
    number = valid(shapes.EventPageSerializer(data=request.query_params))["page"]
    return Response(reading.paged(rows(reading.page_of(number)), number))


class Call(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]


class Events(Call):
    @described(
        "The events that are on or coming",
        shapes.page_of("Events", shapes.EventSerializer),
        parameters=[shapes.EventsQuerySerializer],
        operation_id="events_list",
    )
    def get(self, request: Request) -> Response:
        past = valid(shapes.EventsQuerySerializer(data=request.query_params))["past"]
        events = reading.listed(request.user, past=past)
        return _page(request, lambda rows: shapes.EventSerializer(events[rows], many=True).data)

    @described("Announce an event", {201: shapes.EventDetailSerializer}, EventTermsSerializer)
    def post(self, request: Request) -> Response:
        check_organiser(request.user)
        terms = valid(EventTermsSerializer(data=request.data))
        return _detail(request, organising.announce(signed_in(request), **terms).id, 201)


class Detail(Call):
    @described("An event, its prizes and your part in it", THE_EVENT)
    def get(self, request: Request, event_id: str) -> Response:
        return _detail(request, event_id)


class Entries(Call):
    @described(
        "Who has entered", shapes.page_of("Entries", shapes.EventSideSerializer), parameters=PAGED
    )
    def get(self, request: Request, event_id: str) -> Response:
        entries = reading.entrants(get_object_or_404(Event, pk=event_id))
        return _page(request, lambda rows: reading.sides(entries[rows]))


class Matches(Call):
    @described(
        "The bracket",
        shapes.page_of("EventMatches", shapes.EventMatchSerializer),
        parameters=[shapes.MatchesQuerySerializer],
    )
    def get(self, request: Request, event_id: str) -> Response:
        event = get_object_or_404(Event, pk=event_id)
        asked = valid(shapes.MatchesQuerySerializer(data=request.query_params))
        found = event.matches.order_by("part", "round", "slot")
        if "seed" in asked:
            found = reading.of_seed(event, asked["seed"])
        found = found.filter(**{each: asked[each] for each in ("part", "round") if each in asked})
        return _page(request, lambda rows: reading.matches(event, found[rows]))


class Standings(Call):
    @described(
        "The standings",
        shapes.page_of("EventStandings", shapes.EventStandingSerializer),
        parameters=PAGED,
    )
    def get(self, request: Request, event_id: str) -> Response:
        event = get_object_or_404(Event, pk=event_id)
        return _page(request, lambda rows: standings.table(event, rows))


class Log(APIView):
    @described(
        "What organisers did",
        shapes.page_of("EventActs", shapes.EventLogSerializer),
        parameters=PAGED,
    )
    def get(self, request: Request, event_id: str) -> Response:
        check_organiser(request.user)
        event = get_object_or_404(Event, pk=event_id)
        return _page(request, lambda rows: journal.entries(event, rows))


class Trophies(Call):
    @described(
        "A player's trophies",
        {200: shapes.TrophySerializer(many=True)},
        parameters=[shapes.TrophiesQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        name = valid(shapes.TrophiesQuerySerializer(data=request.query_params))["player"]
        won = showcase.trophies(eligibility.named(name))
        return Response(shapes.TrophySerializer(won, many=True).data)


class ExportThrottle(CallThrottle):
    limit = Limit(rate=1, burst=30)


def export(what: str) -> Callable[..., Any]:
    class Export(Call):
        throttle_classes = [ExportThrottle]

        @described(f"The {what} as CSV", {(200, "text/csv"): OpenApiTypes.STR})
        def get(self, request: Request, event_id: str) -> HttpResponse:
            return exporting.download(get_object_or_404(Event, pk=event_id), what)

        def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
            """The renderer is for errors only, so `Accept: text/csv` must not fail on it."""
            return super().perform_content_negotiation(request, force=True)

    return Export.as_view()


def act(chosen: acts.Act) -> Callable[..., Any]:
    class Act(APIView):
        @described(chosen.summary, THE_EVENT, chosen.body)
        def post(self, request: Request, event_id: str) -> Response:
            if chosen in acts.ORGANISERS.values():
                check_organiser(request.user)
            chosen.perform(event_id, signed_in(request), request.data)
            return _detail(request, event_id)

    return Act.as_view()


class SheetParser(BaseParser):
    """Whatever the body is called: curl says that it is a form."""

    media_type = "*/*"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, bytes]:
        return {"sheet": stream.read(settings.LARGEST_IMPORT)}


class Import(APIView):
    parser_classes = [SheetParser]
    content_negotiation_class = DefaultContentNegotiation

    @described(
        "Preview a sheet of entrants, or invite them all",
        {200: shapes.ImportSerializer},
        {"text/csv": OpenApiTypes.BINARY},
        parameters=[shapes.ImportQuerySerializer],
    )
    def post(self, request: Request, event_id: str) -> Response:
        reason = valid(shapes.ImportQuerySerializer(data=request.query_params))["reason"]
        organiser, sheet = signed_in(request), dict(request.data).get("sheet", b"")
        if not reason:
            return Response(
                importing.preview(get_object_or_404(Event, pk=event_id), organiser, sheet)
            )
        report = importing.invite(event_id, organiser, sheet, reason)
        for row in report["rows"]:
            if row["errors"]:
                message = _("Nobody was invited. Row %(row)d: %(error)s")
                raise Problem(
                    400, "bad_rows", message % {"row": row["row"], "error": row["errors"][0]}
                )
        return Response(report)
