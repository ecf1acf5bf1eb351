"""The answers of the events' calls, and their queries."""

from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

from accounts.schema import Places
from tournaments.acts import LONGEST_REASON
from tournaments.formats.bouts import FINAL, LOWER, MAIN, THIRD
from tournaments.models import MOST_SIDES, Event, How, Member, Status
from tournaments.reading import LAST_PAGE
from tournaments.terms import Text


def page_of(name: str, rows: type[serializers.Serializer[Any]]) -> dict[int, Any]:
    fields = {
        "results": rows(many=True),
        "page": serializers.IntegerField(),
        "next": serializers.IntegerField(allow_null=True),
    }
    return {200: inline_serializer(name, fields)}


class EventPageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=LAST_PAGE, default=1)


class EventsQuerySerializer(EventPageSerializer):
    past = serializers.BooleanField(default=False, help_text="The finished ones.")


class MatchesQuerySerializer(EventPageSerializer):
    part = serializers.ChoiceField([MAIN, LOWER, THIRD, FINAL], required=False)
    round = serializers.IntegerField(min_value=1, max_value=MOST_SIDES, required=False)
    seed = serializers.IntegerField(
        min_value=1, max_value=MOST_SIDES, required=False, help_text="One side's path."
    )


class TrophiesQuerySerializer(serializers.Serializer[Any]):
    player = serializers.CharField(help_text="A name.")


class ImportQuerySerializer(serializers.Serializer[Any]):
    reason = Text(LONGEST_REASON, default="", help_text="Without one, it is only a preview.")


class EventPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_null=True, help_text="`null` for a deleted account.")
    accepted = serializers.BooleanField()
    checked_in = serializers.BooleanField()


class EventSideSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    label = serializers.CharField(help_text="Its name, or its players'.")  # type: ignore[assignment]
    players = EventPlayerSerializer(many=True)
    status = serializers.ChoiceField(Status.values)
    standing = serializers.CharField(help_text="The status, for people.")
    seed = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)


def _pair(**more: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=True), **more)


class EventMatchSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    part = serializers.CharField()
    round = serializers.IntegerField()
    title = serializers.CharField()
    state = serializers.ChoiceField(["waiting", "ready", "playing", "done"])
    seeds = _pair(help_text="`null` is not known yet, and 0 is nobody.")
    sides = Places(child=EventSideSerializer(allow_null=True))
    winner = serializers.IntegerField(allow_null=True, help_text="A seed; 0 if neither goes on.")
    how = serializers.ChoiceField(How.values, allow_null=True)
    score = _pair(allow_null=True)
    sheet = serializers.ListField(child=_pair(), help_text="The totals after each round.")
    tables = serializers.ListField(child=serializers.CharField(), help_text="Two in duplicate.")


class EventStandingSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(allow_null=True, help_text="`null` for a side that is out.")
    side = EventSideSerializer()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    buchholz = serializers.IntegerField(allow_null=True)
    sonneborn_berger = serializers.IntegerField(allow_null=True)
    margin = serializers.IntegerField()


class EventPrizeSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    amount = serializers.IntegerField()
    item = serializers.CharField(allow_blank=True)
    label = serializers.CharField()  # type: ignore[assignment]
    winner = EventSideSerializer(allow_null=True)
    handed_at = serializers.DateTimeField(allow_null=True)


class EventPartSerializer(serializers.Serializer[Any]):
    side = EventSideSerializer(allow_null=True)
    checked_in = serializers.BooleanField()
    waiting = serializers.IntegerField(allow_null=True, help_text="Its turn on the waiting list.")
    table = serializers.CharField(allow_null=True, help_text="Where the caller is due now.")
    invitations = EventSideSerializer(many=True)


class EventSerializer(serializers.ModelSerializer[Event]):
    side_size = serializers.IntegerField(read_only=True)
    check_in_at = serializers.DateTimeField(read_only=True, allow_null=True)
    top_prize = serializers.SerializerMethodField()

    class Meta:
        model = Event
        # The event before it may be by link.
        exclude = ["wall", "previous", "check_in_called", "due_at"]

    def get_top_prize(self, event: Event) -> str | None:
        return next(map(str, event.prizes.all()), None)


class EventDetailSerializer(EventSerializer):
    prizes = EventPrizeSerializer(many=True)
    you = EventPartSerializer()


class EventLogSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    by = serializers.CharField(allow_null=True)
    action = serializers.CharField()
    title = serializers.CharField(help_text="The action, for people.")
    player = serializers.CharField(allow_null=True)
    reason = serializers.CharField(allow_blank=True)


class TrophySerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField(source="event.name")
    at = serializers.DateTimeField(source="event.starts_at")
    event = serializers.SerializerMethodField(help_text="`null` for one that is by link.")

    def get_event(self, member: Member) -> str | None:
        return member.event_id if member.event.public else None


class ImportRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(help_text="As the spreadsheet numbers it.")
    team = serializers.CharField(allow_blank=True)
    players = serializers.ListField(child=serializers.CharField())
    errors = serializers.ListField(child=serializers.CharField())  # type: ignore[assignment]


class ImportSerializer(serializers.Serializer[Any]):
    rows = ImportRowSerializer(many=True)
    errors = serializers.IntegerField(help_text="How many rows have one.")  # type: ignore[assignment]
    imported = serializers.BooleanField()
