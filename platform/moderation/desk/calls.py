"""The desk in the API."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.models import Role
from accounts.schema import described
from accounts.staff import acts_as
from games.tables import seating
from moderation import guards, paging, samples
from moderation.desk import acts, files, lists, shapes
from moderation.shapes import AnnouncementSerializer

ROWS: dict[str, paging.Shape] = {
    "cases": shapes.DeskCaseSerializer,
    "appeals": shapes.DeskSanctionSerializer,
    "players": shapes.DeskPlayerSerializer,
    "tables": shapes.DeskTableSerializer,
    "sanctions": shapes.DeskSanctionSerializer,
    "announcements": AnnouncementSerializer,
    "log": shapes.DeskEntrySerializer,
}


class IsModerator(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return acts_as(request.user, Role.MODERATOR)


class IsStaff(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return guards.is_staff(request.user)


class Call(APIView):
    permission_classes = [IsModerator]


class PeriodSerializer(serializers.Serializer[Any]):
    period = serializers.ChoiceField(list(samples.PERIODS), default=samples.USUAL_PERIOD)


class Dashboard(APIView):
    permission_classes = [IsStaff]

    @described(
        "The site's figures, for staff",
        {200: shapes.DashboardSerializer},
        parameters=[PeriodSerializer],
    )
    def get(self, request: Request) -> Response:
        period = valid(PeriodSerializer(data=request.query_params))["period"]
        points = samples.over(samples.PERIODS[period])
        figures = {**samples.counts(), "draining": seating.is_draining(), "points": points}
        return Response(shapes.DashboardSerializer(figures).data)


class CaseFile(Call):
    @described(
        "A case with its reports, their chat and the player's history",
        {200: shapes.CaseFileSerializer},
        parameters=[paging.PageSerializer],
    )
    def get(self, request: Request, case_id: int) -> Response:
        file = files.of_case(signed_in(request), case_id, paging.asked(request))
        return Response(shapes.CaseFileSerializer(file).data)


class PlayerFile(Call):
    @described("A player's history", {200: shapes.PlayerFileSerializer})
    def get(self, request: Request, player_id: int) -> Response:
        file = files.of_player(signed_in(request), player_id)
        return Response(shapes.PlayerFileSerializer(file).data)


class TableFile(Call):
    @described("Who is at a table, and what staff did to it", {200: shapes.TableFileSerializer})
    def get(self, request: Request, table_id: str) -> Response:
        file = files.of_table(signed_in(request), table_id)
        return Response(shapes.TableFileSerializer(file).data)


def _list(listing: lists.Listing) -> type[Call]:
    name, shape = listing.name, ROWS[listing.name]
    fields: dict[str, Any] = {
        "show": serializers.ChoiceField(list(listing.tabs), required=False),
        "q": serializers.CharField(allow_blank=True, default="", help_text=listing.hint),
        **paging.PageSerializer().get_fields(),
    }
    query = type(inline_serializer(f"Desk{name.title()}Query", fields))

    class List(Call):
        @described(
            f"The desk's {name}",
            {200: paging.page_of(name, shape)},
            parameters=[query],
            operation_id=f"desk_{name}_list",
        )
        def get(self, request: Request) -> Response:
            asked = valid(query(data=request.query_params))
            tab = listing.chosen(asked.get("show"), asked["q"])
            rows = listing.found(listing.shown(listing.rows(signed_in(request)), tab), asked["q"])
            return paging.answer(name, rows, shape, asked["page"])

    return List


def _act(act: acts.Act) -> type[Call]:
    class Do(Call):
        @described(act.summary, {200: act.answer} if act.answer else {204: None}, act.body)
        def post(self, request: Request, **where: object) -> Response:
            done = act.do(signed_in(request), request.data, **where)
            return Response(act.answer(done).data) if act.answer else Response(status=204)

    return Do


calls = [
    path("desk/dashboard", Dashboard.as_view()),
    path(f"desk/{acts.CASE}", CaseFile.as_view()),
    path(f"desk/{acts.PLAYER}", PlayerFile.as_view()),
    path(f"desk/{acts.TABLE}", TableFile.as_view()),
    *(path(f"desk/{listing.name}", _list(listing).as_view()) for listing in lists.LISTINGS),
    *(path(f"desk/{act.route}", _act(act).as_view()) for act in acts.ACTS),
]
