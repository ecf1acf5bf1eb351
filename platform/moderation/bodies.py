"""What a form or a call may send. The pages and the API check it in the same way."""

from typing import Any

from django.conf import settings
from rest_framework import serializers

from accounts.models import Role
from accounts.text import plain
from games.tables.models import ID_LENGTH
from moderation.models import Complaint, Kind, Outcome

LONGEST_TEXT = 1000
LONGEST_ANNOUNCEMENT = 300
DAY_S = 24 * 60 * 60
MOST_DAYS = 3650
LONGEST_ANNOUNCEMENT_S = 30 * DAY_S


class Words(serializers.CharField):
    """Free text, without controls. It is measured once they are gone."""

    def __init__(self, max_length: int = LONGEST_TEXT, **more: Any) -> None:
        super().__init__(max_length=max_length, **more)

    def to_internal_value(self, data: Any) -> str:
        text = plain(super().to_internal_value(data), lines=True)
        if not text and not self.allow_blank:
            self.fail("blank")
        return text


class NewReportSerializer(serializers.Serializer[Any]):
    player = Words(help_text="Their name.")
    reason = serializers.ChoiceField(Complaint.choices)
    text = Words(allow_blank=True, default="")
    table = Words(ID_LENGTH, allow_blank=True, default="", help_text="The match it is about.")
    channel = Words(60, allow_blank=True, default="", help_text="The chat it is about.")


class WordsSerializer(serializers.Serializer[Any]):
    text = Words()


class StaffReasonSerializer(serializers.Serializer[Any]):
    reason = Words()


class ResolutionSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField(Outcome.choices)
    seen = serializers.IntegerField(
        required=False, help_text="The `report_count` that you read; 409 if it has changed."
    )


class NewSanctionSerializer(StaffReasonSerializer):
    kind = serializers.ChoiceField(Kind.choices)
    seconds = serializers.IntegerField(
        min_value=1, max_value=MOST_DAYS * DAY_S, allow_null=True, help_text="Null: for good."
    )
    case = serializers.IntegerField(required=False, allow_null=True)


class DecisionSerializer(serializers.Serializer[Any]):
    granted = serializers.BooleanField()
    answer = Words()


class VoidingSerializer(StaffReasonSerializer):
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS)
    only_wins = serializers.BooleanField(default=False)


class RolesSerializer(StaffReasonSerializer):
    roles = serializers.MultipleChoiceField(choices=Role.choices)


class NewAnnouncementSerializer(serializers.Serializer[Any]):
    text = Words(LONGEST_ANNOUNCEMENT)
    seconds = serializers.IntegerField(min_value=1, max_value=LONGEST_ANNOUNCEMENT_S)
    language = serializers.ChoiceField(
        settings.LANGUAGES, allow_blank=True, default="", help_text="Empty: every reader."
    )


class DrainSerializer(serializers.Serializer[Any]):
    draining = serializers.BooleanField()
