"""The bodies and answers of the rooms' calls."""

from typing import Any

from rest_framework import serializers

from accounts.schema import Places
from games.bots import LEVELS
from games.rooms.terms import ClosedSerializer, TermsSerializer
from social.shapes import LARGEST_ID


def _level(**more: Any) -> serializers.ChoiceField:
    advice = {"invalid_choice": f"Choose from: {', '.join(LEVELS)}."}
    return serializers.ChoiceField(list(LEVELS), error_messages=advice, **more)


class StartSerializer(ClosedSerializer):
    bots = _level(default=None, allow_null=True, help_text="The level that fills empty seats.")


class BotSeatSerializer(ClosedSerializer):
    seat = serializers.IntegerField(min_value=0)
    level = _level()


class RemovalSerializer(ClosedSerializer):
    occupant = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, help_text="Their `id`.")


class SeatChangeSerializer(RemovalSerializer):
    seat = serializers.IntegerField(min_value=0)


class InvitationSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    url = serializers.URLField()


class RoomSeatSerializer(InvitationSerializer):
    seat = serializers.IntegerField()


class InvitedSerializer(serializers.Serializer[Any]):
    invited = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    most = serializers.IntegerField(help_text="How many invitations may wait at once.")


class StartedSerializer(serializers.Serializer[Any]):
    table = serializers.CharField()


class RoomOccupantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    bot = serializers.CharField(allow_null=True, help_text="Its level; `null` for a person.")
    program = serializers.BooleanField(help_text="An outside program, on a bot account.")
    host = serializers.BooleanField()
    present = serializers.BooleanField(help_text="Seen in the room in the last few seconds.")
    playing = serializers.BooleanField(help_text="A person who is at the room's live table.")


class RoomSerializer(InvitationSerializer, TermsSerializer):
    revision = serializers.IntegerField(help_text="Grows with every command.")
    title = serializers.CharField()
    summary = serializers.ListField(child=serializers.CharField())
    rules_url = serializers.CharField(help_text="The path of the page with the rules in force.")
    sides = serializers.ListField(child=serializers.IntegerField(), help_text="By seat.")
    occupants = Places(
        child=RoomOccupantSerializer(allow_null=True),
        help_text="By seat; `null` where it is empty.",
    )
    seat = serializers.IntegerField(allow_null=True, help_text="The caller's.")
    table = serializers.CharField(allow_null=True, help_text="The live one.")
    commitment = serializers.CharField(allow_null=True, help_text="That table's.")
    played = serializers.BooleanField(help_text="Whether the room has started a match yet.")
