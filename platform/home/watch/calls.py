"""`GET watch`."""

from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.schema import described
from home.shapes import SeatHolderSerializer
from home.watch import tables

LAST_PAGE = 10_000


class WatchPageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=LAST_PAGE, default=1)


class WatchedSeatSerializer(SeatHolderSerializer):
    points = serializers.IntegerField(source="player.standing.shown_points", allow_null=True)


class LiveTableSerializer(serializers.Serializer[Any]):
    table = serializers.CharField()
    title = serializers.CharField()
    mode = serializers.CharField()
    rules = serializers.CharField()
    began_at = serializers.DateTimeField()
    sides = serializers.ListField(child=WatchedSeatSerializer(many=True))


class LiveTablesSerializer(serializers.Serializer[Any]):
    tables = LiveTableSerializer(many=True)
    page = serializers.IntegerField()
    next = serializers.IntegerField(allow_null=True, help_text="The next page's number.")


class Watch(APIView):
    permission_classes = [AllowAny]

    @described(
        "The live tables, the best players first",
        {200: LiveTablesSerializer},
        parameters=[WatchPageSerializer],
    )
    def get(self, request: Request) -> Response:
        number = valid(WatchPageSerializer(data=request.query_params))["page"]
        return Response(LiveTablesSerializer(tables.page(number)).data)
