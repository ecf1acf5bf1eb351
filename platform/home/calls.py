"""`GET me`."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.schema import described
from matchmaking import ladder, queues
from matchmaking.calls import TicketSerializer


class RankedSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    placements_left = serializers.IntegerField()
    points = serializers.IntegerField(
        source="shown_points", allow_null=True, help_text="Null until you are placed."
    )
    streak = serializers.IntegerField(help_text="Wins since your last loss.")


class MeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    guest = serializers.BooleanField()
    table = serializers.CharField(allow_null=True, help_text="Where you have a live seat.")
    queue = TicketSerializer(allow_null=True)
    ranked = RankedSerializer()


class Me(APIView):
    @described("Who and where you are; asking keeps your ticket alive", {200: MeSerializer})
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        where, queue = queues.whereabouts([player.pk])[player.pk], None
        if where.mode:
            queues.renew([player.pk])
            queue = where.queue(queues.lengths())
        me = {
            "name": player.name,
            "guest": player.is_guest,
            "table": where.table,
            "queue": queue,
            "ranked": ladder.standing_of(player),
        }
        return Response(MeSerializer(me).data)
