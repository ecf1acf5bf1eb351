"""`queue` and `leaderboard`."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.schema import described
from games.bots import LEVELS, REGULAR
from matchmaking import ladder, queues
from matchmaking.modes import MODES, as_key


class ModeField(serializers.ChoiceField):
    def __init__(self) -> None:
        choose = format_lazy(_("Choose from: {modes}."), modes=", ".join(MODES))
        super().__init__(list(MODES), error_messages={"invalid_choice": choose})

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(as_key(data) if isinstance(data, str) else data)


class QueueSerializer(serializers.Serializer[Any]):
    mode = ModeField()
    bots = serializers.BooleanField(
        default=False, help_text="Start against bots at once. Not in Ranked."
    )
    level = serializers.ChoiceField(LEVELS, default=REGULAR, help_text="Of those bots.")


class TicketSerializer(serializers.Serializer[Any]):
    mode = ModeField()
    waiting = serializers.IntegerField(help_text="How many are in this queue, with you.")


class JoinedSerializer(TicketSerializer):
    table = serializers.CharField(required=False, help_text="With `bots`: where you now sit.")
    commitment = serializers.CharField(required=False, help_text="With `bots`: to its shuffles.")


class PageNumberSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=ladder.LAST_PAGE, default=1)


class PlacedPlayerSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.IntegerField()
    streak = serializers.IntegerField()
    played = serializers.IntegerField()


class LeaderboardSerializer(serializers.Serializer[Any]):
    players = PlacedPlayerSerializer(many=True)
    page = serializers.IntegerField()
    next = serializers.IntegerField(allow_null=True, help_text="The next page's number.")


class Queue(APIView):
    @described("Join a queue, or start against bots", {200: JoinedSerializer}, QueueSerializer)
    def post(self, request: Request) -> Response:
        asked = valid(QueueSerializer(data=request.data))
        mode = MODES[asked["mode"]]
        if asked["bots"]:
            table = queues.play_bots(signed_in(request), mode, asked["level"])
            return Response(
                {"mode": mode.key, "waiting": 0, "table": table.id, "commitment": table.commitment}
            )
        queues.join(signed_in(request), mode)
        return Response(queues.Whereabouts(mode=mode.key).queue(queues.lengths()))

    @described("Leave the queue", {204: None})
    def delete(self, request: Request) -> Response:
        queues.leave(signed_in(request))
        return Response(status=204)


class Leaderboard(APIView):
    permission_classes = [AllowAny]

    @described(
        "The placed players by points",
        {200: LeaderboardSerializer},
        parameters=[PageNumberSerializer],
    )
    def get(self, request: Request) -> Response:
        number = valid(PageNumberSerializer(data=request.query_params))["page"]
        return Response(LeaderboardSerializer(ladder.page(number)).data)
