"""What a host chooses, checked in one place for the API and the form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.api import Problem
from games.engine.refusal import BadInput
from games.engine.rules import Rules
from games.rules import RULES, find

SHORTEST_CLOCK_S, LONGEST_CLOCK_S = 5, 300
LONGEST_QUOTE = 40


class Terms(NamedTuple):
    rules: str
    seats: int
    options: Mapping[str, Any]
    clock: Mapping[str, float]
    hints: bool

    @property
    def game(self) -> Rules:
        return find(self.rules, self.seats, self.options)


class ClosedSerializer(serializers.Serializer[Any]):
    """Refuses a field that it does not know, since a misspelt setting would pass unnoticed."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(data.keys() - self.fields.keys())):
            complaint = [_("There is no such field.")]
            raise serializers.ValidationError({unknown[0][:LONGEST_QUOTE]: complaint})
        return super().to_internal_value(data)


def _seconds() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=SHORTEST_CLOCK_S, max_value=LONGEST_CLOCK_S, required=False
    )


class RoomClockSerializer(ClosedSerializer):
    draw = _seconds()
    throw = _seconds()


class TermsSerializer(ClosedSerializer):
    rules = serializers.CharField(help_text=f"One of: {', '.join(RULES)}.")
    seats = serializers.IntegerField()
    options = serializers.DictField(
        default=dict, allow_null=True, help_text="The house rules of that game."
    )
    hints = serializers.BooleanField(default=True)
    clock = RoomClockSerializer(
        required=False,
        allow_null=True,
        help_text="Seconds. What is left out is the game's own; `null` is no clock.",
    )


def settle(given: Mapping[str, Any]) -> Terms:
    """The terms for what `TermsSerializer` has validated."""
    try:
        game = find(given["rules"], given["seats"], given["options"])
    except BadInput as error:
        raise Problem(400, "impossible_setting", str(error)) from None
    asked = given.get("clock", {})
    clock = {} if asked is None else {**game.clock, **asked}
    return Terms(game.key, game.seats, given["options"] or {}, clock, given["hints"])
