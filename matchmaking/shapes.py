"""What the calls take and answer."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts import names
from games.bots import LEVELS, REGULAR
from matchmaking import boards
from matchmaking.modes import MODES, as_key

STATES = "searching", "inviting", "check", "ready", "paused"
LAST_SEASON = 10_000


class ModeField(serializers.ChoiceField):
    def __init__(self) -> None:
        choose = format_lazy(_("Choose from: {modes}."), modes=", ".join(MODES))
        super().__init__(list(MODES), error_messages={"invalid_choice": choose})

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(as_key(data) if isinstance(data, str) else data)


class NameField(serializers.CharField):
    def __init__(self, help_text: str, **more: Any) -> None:
        # Room for the marks and spaces that folding a name takes away.
        super().__init__(max_length=4 * names.LONGEST, help_text=help_text, required=False, **more)


class PracticeSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(LEVELS, default=REGULAR, help_text="Of the bots.")


class QueueSerializer(PracticeSerializer):
    mode = ModeField()
    bots = serializers.BooleanField(
        default=False, help_text="Start against bots at once. Not in Ranked."
    )
    partner = NameField("In Ranked: a friend, who is invited to name you too.", allow_null=True)


class TicketSerializer(serializers.Serializer[Any]):
    mode = ModeField()
    waiting = serializers.IntegerField(help_text="How many are in this queue, with you.")
    state = serializers.ChoiceField(
        STATES,
        required=False,
        help_text="`inviting`: your partner is not here. `check`: say that you are ready. "
        "`ready`: you have. `paused`: no match starts during maintenance.",
    )
    waited_s = serializers.IntegerField(required=False)
    estimate_s = serializers.IntegerField(
        required=False, allow_null=True, help_text="Still to wait; null with too little to go on."
    )
    answer_s = serializers.IntegerField(
        required=False, allow_null=True, help_text="What is left of a ready check."
    )
    partner = serializers.CharField(required=False, allow_null=True)
    busy = serializers.BooleanField(required=False, help_text="Overloaded: nobody is seated now.")


class JoinedSerializer(TicketSerializer):
    table = serializers.CharField(required=False, help_text="With `bots`: where you now sit.")
    commitment = serializers.CharField(required=False, help_text="With `bots`: to its shuffles.")


class PracticeTableSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(source="id")
    commitment = serializers.CharField()


class RankedSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    placements_left = serializers.IntegerField()
    points = serializers.IntegerField(allow_null=True, help_text="Null until you are placed.")
    streak = serializers.IntegerField(help_text="Wins since your last loss.")
    best_streak = serializers.IntegerField()
    tier = serializers.CharField(source="tier.key", allow_null=True)
    position = serializers.IntegerField(
        allow_null=True, help_text="Null while you are not on this season's leaderboard."
    )


class ChangeSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField(["win", "loss", "draw"])
    placement = serializers.BooleanField(source="was_placement")
    change = serializers.IntegerField(
        source="shown_change", allow_null=True, help_text="Null for a placement match."
    )
    points = serializers.IntegerField(
        source="shown_points", allow_null=True, help_text="Just after it; null until placed."
    )
    chance = serializers.FloatField(allow_null=True, help_text="Your side's, beforehand.")
    reasons = serializers.ListField(child=serializers.CharField())
    voided = serializers.BooleanField()


class BoardQuerySerializer(serializers.Serializer[Any]):
    board = serializers.ChoiceField(boards.BOARDS, default=boards.GLOBAL)
    season = serializers.IntegerField(min_value=1, max_value=LAST_SEASON, required=False)
    page = serializers.IntegerField(min_value=1, max_value=boards.LAST_PAGE, default=1)
    q = NameField("The start of a name.", allow_blank=True)
    me = serializers.BooleanField(default=False, help_text="The page that you are on.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("q") and attrs["page"] > boards.LAST_PAGE_OF_A_SEARCH:
            raise serializers.ValidationError({"page": _("Type more of the name.")})
        return attrs


class SeasonSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField()


class PlacedPlayerSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    name = serializers.CharField()
    partner = serializers.CharField(allow_null=True, help_text="On the duos' board.")
    points = serializers.IntegerField()
    tier = serializers.CharField(source="tier.key")
    streak = serializers.IntegerField()
    played = serializers.IntegerField(help_text="In this season.")


class LeaderboardSerializer(serializers.Serializer[Any]):
    players = PlacedPlayerSerializer(many=True)
    page = serializers.IntegerField()
    next = serializers.IntegerField(allow_null=True, help_text="The next page's number.")
    board = serializers.CharField()
    season = SeasonSerializer()
    total = serializers.IntegerField(help_text="How many the board lists.")
