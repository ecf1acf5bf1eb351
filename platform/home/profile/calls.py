"""`players/NAME` and `players/NAME/matches`."""

from typing import Any

from django.db.models import BigIntegerField
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.schema import described
from games.stats.models import Outcome
from home.profile import reading
from home.shapes import AchievementSerializer, SeatHolderSerializer
from matchmaking import ladder
from matchmaking.shapes import RankedSerializer


class ModeStatsSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    mode = serializers.CharField(source="tally.mode")
    rules = serializers.CharField(source="tally.rules")
    against_bots = serializers.BooleanField(source="tally.against_bots")
    played = serializers.IntegerField(source="tally.played")
    wins = serializers.IntegerField(source="tally.wins")
    draws = serializers.IntegerField(source="tally.draws")
    losses = serializers.IntegerField(source="tally.losses")
    streak = serializers.IntegerField(source="tally.streak")
    best_streak = serializers.IntegerField(source="tally.best_streak")
    finishes = serializers.DictField(
        source="tally.finishes", child=serializers.IntegerField(), help_text="By kind."
    )
    steals = serializers.IntegerField(source="tally.steals")
    average_opening = serializers.FloatField(source="tally.average_opening", allow_null=True)


class ChartPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    points = serializers.IntegerField()
    table = serializers.CharField(allow_null=True)


class BestPartnerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="partner.name")
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    guest = serializers.BooleanField(source="player.is_guest")
    bot = serializers.CharField(source="player.label", allow_null=True)
    joined_at = serializers.DateTimeField(source="player.joined_at")
    table = serializers.CharField(allow_null=True, help_text="Where your friend can be watched.")
    ranked = RankedSerializer()
    points = ChartPointSerializer(many=True, help_text="The oldest first.")
    modes = ModeStatsSerializer(many=True)
    partners = BestPartnerSerializer(many=True)
    achievements = AchievementSerializer(many=True)


class BeforeSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(
        min_value=1, max_value=BigIntegerField.MAX_BIGINT, default=None, help_text="A `next`."
    )


class PastMatchSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(source="played.line.table_id")
    title = serializers.CharField()
    mode = serializers.CharField(source="played.line.mode")
    rules = serializers.CharField(source="played.line.rules")
    ended_at = serializers.DateTimeField(source="played.result.ended_at")
    seat = serializers.IntegerField(source="played.line.seat")
    outcome = serializers.ChoiceField(Outcome.values, source="played.line.outcome")
    left = serializers.BooleanField(source="played.left")
    voided = serializers.BooleanField(source="played.voided")
    totals = serializers.ListField(
        source="played.totals", child=serializers.IntegerField(), help_text="Their own side first."
    )
    partners = SeatHolderSerializer(source="played.partners", many=True)
    opponents = SeatHolderSerializer(source="played.opponents", many=True)
    points_change = serializers.IntegerField(source="entry.points_change", allow_null=True)


class MatchHistorySerializer(serializers.Serializer[Any]):
    matches = PastMatchSerializer(many=True)
    next = serializers.IntegerField(allow_null=True, help_text="`before`, for older matches.")


class Profile(APIView):
    permission_classes = [AllowAny]

    @described("A player's rank, stats, partners and achievements", {200: ProfileSerializer})
    def get(self, request: Request, name: str) -> Response:
        player = reading.named(name)
        shown = reading.overview(player, request.user.pk) | {"ranked": ladder.card(player)}
        return Response(ProfileSerializer(shown).data)


class Matches(APIView):
    permission_classes = [AllowAny]

    @described(
        "A player's matches, the latest first",
        {200: MatchHistorySerializer},
        parameters=[BeforeSerializer],
    )
    def get(self, request: Request, name: str) -> Response:
        before = valid(BeforeSerializer(data=request.query_params))["before"]
        shown = reading.matches(reading.named(name), request.user.pk, before)
        return Response(MatchHistorySerializer(shown).data)
