"""`chat/CHANNEL`."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.models import Player
from accounts.schema import described
from games.chat import phrases, tables, talk
from games.chat.channels import Voice
from games.chat.models import LONGEST
from social.shapes import an_id

ANYONE = "NAME"


class ChatQuerySerializer(serializers.Serializer[Any]):
    after = an_id(required=False, help_text="The last `id` that you have.")


class SayingSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, help_text=f"At most {LONGEST} characters.")
    phrase = serializers.ChoiceField(phrases.KEYS, required=False)


class ChatMessageSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    mine = serializers.BooleanField()
    text = serializers.CharField(help_text="A phrase is in the reader's language.")
    phrase = serializers.CharField(allow_null=True)
    at = serializers.DateTimeField()


class PhraseSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    text = serializers.CharField()
    label = serializers.CharField(allow_null=True, help_text="A reaction's name.")  # type: ignore[assignment]


class ChatSerializer(serializers.Serializer[Any]):
    voice = serializers.ChoiceField([each.value for each in Voice], help_text="What you may say.")
    limitation = serializers.CharField(allow_null=True, help_text="Why you cannot type.")
    messages = ChatMessageSerializer(many=True)
    phrases = PhraseSerializer(many=True, required=False, help_text="Only without `after`.")
    longest = serializers.IntegerField(required=False)
    report_url = serializers.CharField(
        required=False, allow_null=True, help_text=f"With {ANYONE} for the player's name."
    )


def _report_url(channel: str) -> str:
    kind, _, key = channel.partition(":")
    query = {"channel": channel} | ({"table": key} if kind == tables.KIND else {})
    return reverse("report", args=[ANYONE], query=query)


class Chat(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @described("A chat's latest messages", {200: ChatSerializer}, parameters=[ChatQuerySerializer])
    def get(self, request: Request, channel: str) -> Response:
        given = valid(ChatQuerySerializer(data=request.query_params))
        reader = request.user if isinstance(request.user, Player) else None
        answer = talk.read(channel, reader, **given)
        if not given:
            report_url = _report_url(channel) if reader else None
            answer |= {"phrases": phrases.offered(), "longest": LONGEST, "report_url": report_url}
        return Response(answer)

    @described("Say something", {201: ChatMessageSerializer}, SayingSerializer)
    def post(self, request: Request, channel: str) -> Response:
        player, given = signed_in(request), valid(SayingSerializer(data=request.data))
        return Response(talk.shown(talk.say(channel, player, **given), player), 201)
