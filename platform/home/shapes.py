"""What several of the calls answer with."""

from typing import Any

from rest_framework import serializers


class SeatHolderSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(source="number")
    name = serializers.CharField(
        source="player.name", allow_null=True, help_text="Null for a bot or a deleted account."
    )
    bot = serializers.CharField(source="label", allow_null=True, help_text="A level, or `program`.")


class AchievementSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="achievement.key")
    title = serializers.CharField(source="achievement.title")
    task = serializers.CharField(source="achievement.task")
    mode = serializers.CharField(
        source="achievement.mode", allow_null=True, help_text="The only mode that counts for it."
    )
    goal = serializers.IntegerField(source="achievement.goal")
    progress = serializers.IntegerField()
    earned_at = serializers.DateTimeField(allow_null=True)
