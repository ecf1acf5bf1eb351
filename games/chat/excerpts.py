"""What was said, for a report. Whoever asks has checked that the reporter may read it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from games.chat.models import Message

BEFORE, AFTER = 30, 10


def around(channel: str, when: datetime) -> list[dict[str, Any]]:
    said = Message.objects.filter(channel=channel).select_related("player")
    before = said.filter(at__lte=when).order_by("-id")[:BEFORE]
    return lines([*before, *said.filter(at__gt=when).order_by("id")[:AFTER]])


def recent_by(player_id: int) -> list[dict[str, Any]]:
    said = Message.objects.filter(player=player_id).select_related("player")
    return lines(said.order_by("-id")[:BEFORE])


def lines(messages: Iterable[Message]) -> list[dict[str, Any]]:
    """Oldest first, and in no language: a phrase is its key."""
    return [
        {
            "at": each.at.isoformat(),
            "channel": each.channel,
            "player": each.player_id,
            "name": each.player.name,
            "text": each.text,
            "phrase": each.phrase,
        }
        for each in sorted(messages, key=lambda each: each.pk)
    ]
