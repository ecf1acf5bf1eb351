"""What the staff's calls answer."""

from typing import Any

from rest_framework import serializers

from accounts.models import AuditEntry, Player
from games.tables.models import Result, Seat, Table
from moderation import shapes
from moderation.models import Case, Note, Quote, Report


def name_of(source: str) -> serializers.CharField:
    """Null for nobody, and for an account that has been deleted."""
    return serializers.CharField(source=f"{source}.name", allow_null=True, read_only=True)


class DeskPlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = [
            *("id", "name", "is_guest", "is_program", "joined_at", "roles"),
            *("muted_until", "unranked_until", "banned_until", "must_rename"),
        ]


class DeskCaseSerializer(serializers.ModelSerializer[Case]):
    subject = DeskPlayerSerializer()
    claimed_by = name_of("claimant")
    closed_by = name_of("closed_by")

    class Meta:
        model = Case
        fields = [
            *("id", "subject", "kind", "report_count", "opened_at"),
            *("claimed_by", "outcome", "closed_by", "closed_at"),
        ]


class DeskSanctionSerializer(shapes.SanctionSerializer):
    player = DeskPlayerSerializer()
    given_by = name_of("given_by")

    class Meta(shapes.SanctionSerializer.Meta):
        fields = [*shapes.SanctionSerializer.Meta.fields, "player", "given_by", "case"]


class DeskSeatSerializer(serializers.ModelSerializer[Seat]):
    name = name_of("player")

    class Meta:
        model = Seat
        fields = ["number", "player", "name", "bot", "left_ms"]


class DeskResultSerializer(serializers.ModelSerializer[Result]):
    class Meta:
        model = Result
        fields = ["ended_at", "totals", "winners", "sides", "aborted"]


class DeskTableSerializer(serializers.ModelSerializer[Table]):
    rules = serializers.CharField()
    paused = serializers.BooleanField()
    seats = DeskSeatSerializer(many=True, source="seated")
    result = DeskResultSerializer(allow_null=True)
    voided_at = serializers.DateTimeField(source="voided.at", allow_null=True)

    class Meta:
        model = Table
        fields = [
            *("id", "mode", "rules", "live", "paused", "began_ms"),
            *("seats", "result", "voided_at"),
        ]


class DeskEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    actor_name = name_of("actor")
    subject_name = name_of("subject")

    class Meta:
        model = AuditEntry
        fields = [
            *("id", "at", "action", "actor", "actor_name", "subject", "subject_name"),
            *("target", "reason", "details"),
        ]


class DeskQuoteSerializer(serializers.ModelSerializer[Quote]):
    author = name_of("author")

    class Meta:
        model = Quote
        fields = ["author", "channel", "text", "phrase", "said_at"]


class DeskReportSerializer(serializers.ModelSerializer[Report]):
    reporter = name_of("reporter")
    chat = DeskQuoteSerializer(many=True)

    class Meta:
        model = Report
        fields = ["id", "reporter", "reason", "text", "table", "at", "chat"]


class DeskNoteSerializer(serializers.ModelSerializer[Note]):
    author = name_of("author")

    class Meta:
        model = Note
        fields = ["author", "text", "at"]


class PlayerFileSerializer(serializers.Serializer[Any]):
    player = DeskPlayerSerializer()
    points = serializers.IntegerField(allow_null=True)
    reports_made = serializers.IntegerField()
    reports_upheld = serializers.IntegerField()
    sanctions = DeskSanctionSerializer(many=True)
    cases = DeskCaseSerializer(many=True)
    tables = DeskTableSerializer(many=True)
    same_device = DeskPlayerSerializer(many=True)


class CaseFileSerializer(serializers.Serializer[Any]):
    case = DeskCaseSerializer()
    evidence = serializers.JSONField(source="case.evidence")
    others = DeskPlayerSerializer(many=True)
    tables = DeskTableSerializer(many=True)
    reports = DeskReportSerializer(many=True)
    more_reports = serializers.BooleanField()
    notes = DeskNoteSerializer(many=True)
    history = PlayerFileSerializer()


class TableFileSerializer(serializers.Serializer[Any]):
    table = DeskTableSerializer()
    log = DeskEntrySerializer(many=True)


class VoidedMatchesSerializer(serializers.Serializer[Any]):
    voided = serializers.ListField(child=serializers.CharField())
    skipped = serializers.ListField(
        child=serializers.CharField(), help_text="Those that you have a part in."
    )


class DashboardPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    online = serializers.IntegerField()
    tables = serializers.IntegerField()
    open_reports = serializers.IntegerField()
    wait = serializers.FloatField(allow_null=True, help_text="Seconds.")
    abandonment = serializers.FloatField(allow_null=True, help_text="Per cent of matches.")


class DashboardSerializer(serializers.Serializer[Any]):
    online = serializers.IntegerField()
    tables = serializers.IntegerField()
    open_reports = serializers.IntegerField()
    draining = serializers.BooleanField()
    points = DashboardPointSerializer(many=True)
