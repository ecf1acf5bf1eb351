"""The bodies and answers of the community's calls."""

from typing import Any

from rest_framework import serializers

from social import circle, friends, people

LARGEST_ID = 2**63 - 1


def an_id(**more: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_ID, **more)


class OlderSerializer(serializers.Serializer[Any]):
    before = an_id(required=False, help_text="The `next` of the page before.")


class NameSearchSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=people.LONGEST_TYPED, help_text="How it begins.")


class NamedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class FriendSerializer(NamedSerializer):
    guest = serializers.BooleanField()
    presence = serializers.ChoiceField(circle.PRESENCES)


class CircleSerializer(serializers.Serializer[Any]):
    friends = FriendSerializer(many=True)
    asking = NamedSerializer(many=True, help_text="The newest requests to you.")
    asked = NamedSerializer(many=True, help_text="Your own requests.")


class RelationSerializer(NamedSerializer):
    state = serializers.ChoiceField(
        [friends.FRIEND, friends.ASKED, friends.ASKING], allow_null=True
    )
    blocked = serializers.BooleanField(help_text="By you.")
    muted = serializers.BooleanField(help_text="By you.")


class RelationsSerializer(serializers.Serializer[Any]):
    players = RelationSerializer(many=True)
    next = serializers.IntegerField(allow_null=True)


class NoticeQuerySerializer(OlderSerializer):
    fresh = serializers.BooleanField(default=False, help_text="Only those new and unread.")


class NoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    text = serializers.CharField()
    html = serializers.CharField()
    url = serializers.CharField(allow_null=True)
    go = serializers.BooleanField(help_text="A page opens `url` at once.")
    read = serializers.BooleanField()
    sent_at = serializers.DateTimeField()


class InboxSerializer(serializers.Serializer[Any]):
    unread = serializers.IntegerField()
    notices = NoticeSerializer(many=True)
    next = serializers.IntegerField(allow_null=True)


class ReadSerializer(serializers.Serializer[Any]):
    id = an_id(required=False, help_text="Without it, all of them.")
