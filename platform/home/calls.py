"""`GET me` and `GET tables/ID/result`."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.schema import described
from games.stats.models import Outcome
from games.tables.models import Table
from home import summaries
from home.shapes import AchievementSerializer, SeatHolderSerializer
from matchmaking.polling import poll
from matchmaking.shapes import RankedSerializer, TicketSerializer


class MeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    guest = serializers.BooleanField()
    table = serializers.CharField(allow_null=True, help_text="Where you have a live seat.")
    queue = TicketSerializer(allow_null=True)
    ranked = RankedSerializer()


class ResultSideSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    won = serializers.BooleanField()
    seats = SeatHolderSerializer(many=True)


class MatchResultSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    ended_at = serializers.DateTimeField(source="result.ended_at")
    aborted = serializers.BooleanField(source="result.aborted")
    sides = ResultSideSerializer(many=True, help_text="The winners first.")
    outcome = serializers.ChoiceField(Outcome.values, allow_null=True, help_text="Your own.")
    counting = serializers.BooleanField(help_text="Your achievements are yet to be counted.")
    achievements = AchievementSerializer(many=True, help_text="Those that it earned you.")
    event = serializers.CharField(source="event.pk", allow_null=True, help_text="Its tournament.")


class Me(APIView):
    @described("Who and where you are; asking keeps your ticket alive", {200: MeSerializer})
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        me = {"name": player.name, "guest": player.is_guest, **poll(player)}
        return Response(MeSerializer(me).data)


class MatchResult(APIView):
    @described("How a match ended for you", {200: MatchResultSerializer}, tags=["tables"])
    def get(self, request: Request, table_id: str) -> Response:
        table = get_object_or_404(Table.objects.defer("record"), id=table_id)
        summary = summaries.match(table, signed_in(request))
        if not summary["result"]:
            raise Problem(409, "not_over", _("This match is not over yet."))
        return Response(MatchResultSerializer(summary).data)
