"""Reports and sanctions, as the players whom they concern see them."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from accounts.models import Player
from moderation.models import Appeal, Report, Sanction


def sanctions_of(player: Player) -> QuerySet[Sanction]:
    return player.sanctions.select_related("appeal", "player").order_by("-id")


def reports_by(player: Player) -> QuerySet[Report]:
    return player.reports.select_related("case__subject").defer("case__evidence").order_by("-id")


class AppealSerializer(serializers.ModelSerializer[Appeal]):
    class Meta:
        model = Appeal
        fields = ["text", "at", "granted", "answer"]


class SanctionSerializer(serializers.ModelSerializer[Sanction]):
    in_force = serializers.BooleanField(read_only=True)
    appeal = AppealSerializer(allow_null=True, read_only=True)

    class Meta:
        model = Sanction
        fields = ["id", "kind", "reason", "given_at", "ends_at", "in_force", "lifted", "appeal"]


class ReportSerializer(serializers.ModelSerializer[Report]):
    player = serializers.CharField(source="case.subject.name", read_only=True)
    outcome = serializers.SerializerMethodField(
        help_text="`upheld`, `dismissed` or, until then, null."
    )

    class Meta:
        model = Report
        fields = ["id", "player", "reason", "text", "table", "at", "outcome"]

    def get_outcome(self, report: Report) -> str | None:
        return report.case.outcome or None


class AnnouncementSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()
    language = serializers.CharField(help_text="Empty: for every reader.")
    ends_at = serializers.DateTimeField()


class BannerSerializer(serializers.Serializer[Any]):
    draining = serializers.BooleanField(help_text="No new matches start.")
    announcements = AnnouncementSerializer(many=True)
