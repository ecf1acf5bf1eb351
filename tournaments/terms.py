"""What an organiser chooses, checked in one place for the API and the form."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.text import plain
from games.engine.refusal import BadInput
from games.engine.rules import Rules
from games.rooms.terms import ClosedSerializer, RoomClockSerializer
from games.rules import find
from games.tables import duplicate
from tournaments import models, schedule
from tournaments.formats.swiss import MOST_ROUNDS
from tournaments.models import MOST_SIDES, Formats, Repeat

USUAL_RULES = "erbil"
LONGEST_ABOUT, MOST_PRIZES, LARGEST_AMOUNT, MOST_POINTS = 1000, 64, 10**12, 100_000
LONGEST_CHECK_IN, SHORTEST_GRACE_S, LONGEST_GRACE_S = 240, 10, 1800
YEARS = range(2000, 2200)


class Text(serializers.CharField):
    def __init__(self, longest: int, *, lines: bool = False, **more: Any) -> None:
        self.lines = lines
        super().__init__(max_length=longest, allow_blank="default" in more, **more)

    def to_internal_value(self, data: Any) -> str:
        text = plain(super().to_internal_value(data), lines=self.lines)
        if not (text or self.allow_blank):
            self.fail("blank")
        return text


class Time(serializers.DateTimeField):
    """Left as it was typed: only the event's zone gives a bare time its meaning."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            typed = parse_datetime(value.strip()) if isinstance(value, str) else None
        except ValueError:
            typed = None
        if typed is None or typed.year not in YEARS:
            raise ValidationError(_("Give a date and a time, such as 2030-03-21 20:00."))
        return typed


def _number(least: int, most: int, default: int | None, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least,
        max_value=most,
        default=default,
        allow_null=default is None,
        help_text=help_text,
    )


class PrizeTermsSerializer(ClosedSerializer):
    amount = _number(0, LARGEST_AMOUNT, 0, "In whole `prize_unit`s.")
    item = Text(models.LONGEST_ITEM, default="", help_text="A prize that is a thing.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["amount"] or attrs["item"]):
            raise ValidationError(_("A prize is an amount, a thing, or both."))
        return attrs


class EventTermsSerializer(ClosedSerializer):
    name = Text(models.LONGEST_NAME)
    about = Text(LONGEST_ABOUT, lines=True, default="")
    public = serializers.BooleanField(default=True, help_text="Or else found only by its link.")
    rules = serializers.CharField(default=USUAL_RULES)
    options = serializers.DictField(default=dict, help_text="The house rules of that game.")
    clock = RoomClockSerializer(default=dict, help_text="Seconds; by default the game's own.")
    format = serializers.ChoiceField(Formats.values, default=Formats.SINGLE.value)
    swiss_rounds = _number(1, MOST_ROUNDS, None, "By default, enough to leave one side unbeaten.")
    duplicate = serializers.BooleanField(default=False, help_text="Sides of four, at two tables.")
    zone = serializers.CharField(default="UTC", help_text="For times with no offset, and repeats.")
    opens_at = Time(default=None, allow_null=True, help_text="By default, now.")
    closes_at = Time(default=None, allow_null=True, help_text="By default, the start.")
    starts_at = Time()
    repeat = serializers.ChoiceField(Repeat.values, default=Repeat.NEVER.value)
    check_in_minutes = _number(0, LONGEST_CHECK_IN, 15, "Before the start; 0 for no check-in.")
    grace_seconds = _number(SHORTEST_GRACE_S, LONGEST_GRACE_S, 180, "To come to a match.")
    min_sides = _number(2, MOST_SIDES, 2, "With fewer at the start, it is cancelled.")
    max_sides = _number(2, MOST_SIDES, 64, "Later sides join the waiting list.")
    min_points = _number(0, MOST_POINTS, None, "Ranked points, for each player.")
    max_points = _number(0, MOST_POINTS, None, "Ranked points, for each player.")
    prize_unit = Text(models.LONGEST_UNIT, default="", help_text="Such as IQD.")
    prizes = serializers.ListField(
        child=PrizeTermsSerializer(), default=list, max_length=MOST_PRIZES, help_text="By place."
    )

    def validate_zone(self, typed: str) -> str:
        if zone := zones().get(typed.lower().replace(" ", "_")):
            return zone
        raise ValidationError(_("Give a time zone's name, such as Asia/Baghdad."))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        game, times = two_sided(attrs["rules"], attrs["options"]), _times(attrs)
        limits = attrs["min_points"] or 0, attrs["max_points"]
        for field, wrong, message in (
            (
                "duplicate",
                attrs["duplicate"] and not duplicate.can_play(game),
                _("Duplicate needs a partnership game with a fixed number of rounds."),
            ),
            ("starts_at", times["starts_at"] <= timezone.now(), _("That time has passed.")),
            (
                "closes_at",
                not times["opens_at"] < times["closes_at"] <= times["starts_at"],
                _("Entry must close after it opens, and no later than the start."),
            ),
            ("max_sides", attrs["max_sides"] < attrs["min_sides"], _("This is below the least.")),
            (
                "max_points",
                limits[1] is not None and limits[1] < limits[0],
                _("This is below the least."),
            ),
            (
                "prizes",
                len(attrs["prizes"]) > attrs["max_sides"],
                _("There are more prizes than sides."),
            ),
        ):
            if wrong:
                raise ValidationError({field: message})
        return (
            attrs
            | times
            | {
                "rules": game.key,
                "seats": game.seats,
                "clock": {**game.clock, **attrs["clock"]},
                "wall": [
                    schedule.wall_clock(at, attrs["zone"]).isoformat() for at in times.values()
                ],
            }
        )


@cache
def zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime"})}


def two_sided(rules: str, options: Mapping[str, Any]) -> Rules:
    """Two pairs where the game is played in partnerships, and otherwise two players."""
    try:
        usual = find(rules, None, options)
        return usual if len(set(usual.sides)) == 2 else find(rules, 2, options)
    except BadInput as error:
        raise ValidationError({"rules": plain(str(error))}) from None


def _times(given: Mapping[str, Any]) -> dict[str, datetime]:
    zone, times = ZoneInfo(given["zone"]), dict[str, datetime]()
    unsaid: Iterable[datetime] = timezone.now(), given["starts_at"], given["starts_at"]
    for field, otherwise in zip(schedule.TIMES, unsaid, strict=True):
        try:
            times[field] = schedule.moment(given[field] or otherwise, zone)
        except ValidationError as error:
            raise ValidationError({field if given[field] else "starts_at": error.detail}) from None
    return times
