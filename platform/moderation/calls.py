"""`reports`, `sanctions` and `announcements`."""

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.api import valid
from accounts.authentication import signed_in
from accounts.schema import described
from accounts.standing import open_to_banned
from moderation import appeals, banner, bodies, paging, reports, shapes


class Reports(APIView):
    @described(
        "Your reports, and their outcomes",
        {200: paging.page_of("reports", shapes.ReportSerializer)},
        parameters=[paging.PageSerializer],
    )
    def get(self, request: Request) -> Response:
        made = shapes.reports_by(signed_in(request))
        return paging.answer("reports", made, shapes.ReportSerializer, paging.asked(request))

    @described("Report a player", {201: shapes.ReportSerializer}, bodies.NewReportSerializer)
    def post(self, request: Request) -> Response:
        given = valid(bodies.NewReportSerializer(data=request.data))
        report = reports.file(signed_in(request), limits.address(request), **given)
        return Response(shapes.ReportSerializer(report).data, 201)


@open_to_banned
class Sanctions(APIView):
    @described(
        "Your sanctions, and why they were given",
        {200: paging.page_of("sanctions", shapes.SanctionSerializer)},
        parameters=[paging.PageSerializer],
    )
    def get(self, request: Request) -> Response:
        given = shapes.sanctions_of(signed_in(request))
        return paging.answer("sanctions", given, shapes.SanctionSerializer, paging.asked(request))


@open_to_banned
class Appeals(APIView):
    @described("Appeal a sanction, once", {201: shapes.SanctionSerializer}, bodies.WordsSerializer)
    def post(self, request: Request, sanction_id: int) -> Response:
        given = valid(bodies.WordsSerializer(data=request.data))
        sanction = appeals.lodge(signed_in(request), sanction_id, **given)
        return Response(shapes.SanctionSerializer(sanction).data, 201)


@open_to_banned
class Announcements(APIView):
    permission_classes = [AllowAny]

    @described("What every page announces now", {200: shapes.BannerSerializer})
    def get(self, request: Request) -> Response:
        return Response(shapes.BannerSerializer(banner.shown()).data)
