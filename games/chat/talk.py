"""Saying something in a channel, and reading it."""

from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import pokes
from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from accounts.text import plain
from games.chat import channels, phrases, tables
from games.chat.channels import Voice
from games.chat.models import LONGEST, Message
from social import barriers, pace

KEPT = timedelta(days=30)
DELETED_AT_ONCE = 50_000
PAGE = 50
MESSAGES = Limit(rate=0.5, burst=10)
# Too few to spell anything out in a code.
PHRASES_AT_STAKE = Limit(rate=1 / 20, burst=3)


def voice_of(channel: str, player: Player | None) -> Voice:
    if (voice := channels.granted(channel, player)) is None:
        raise Problem(404, "no_such_channel", _("There is no such chat."))
    if player is None:
        return Voice.LISTEN
    if voice != Voice.PHRASES and (matches := tables.at_stake(player)) and channel not in matches:
        return Voice.HUSHED
    return Voice.MUTED if player.is_muted and voice != Voice.LISTEN else voice


def limitation(voice: Voice) -> str | None:
    """Why the reader cannot type."""
    return {
        Voice.PHRASES: _("Only quick phrases until this match is over."),
        Voice.LISTEN: _("You can only read here."),
        Voice.MUTED: _("A moderator has muted you."),
        Voice.HUSHED: _("This chat opens again when your match is over."),
    }.get(voice)


def say(channel: str, player: Player, text: str = "", phrase: str = "") -> Message:
    text = plain(text)
    if bool(text) == bool(phrase):
        raise Problem(400, "invalid", _("Write a message, or pick a phrase."))
    if len(text) > LONGEST:
        message = _("That is too long. The limit is %(most)d characters.") % {"most": LONGEST}
        raise Problem(400, "too_long", message)
    voice = voice_of(channel, player)
    to_all = voice == Voice.PHRASES
    if (why := limitation(voice)) and not (to_all and phrase):
        raise Problem(403, "phrases_only" if to_all else voice.value, why)
    pace.charge(PHRASES_AT_STAKE if to_all else MESSAGES, player.pk)
    with transaction.atomic(), connection.cursor() as cursor:
        # One at a time, or a reader who asks for what follows an id could miss a message.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [channel])
        pokes.poke(channels.topic(channel))
        return Message.objects.create(
            channel=channel, player=player, text=text, phrase=phrase, to_all=to_all
        )


def read(channel: str, reader: Player | None, after: int = 0) -> dict[str, Any]:
    """The latest messages that follow `after`, oldest first."""
    voice = voice_of(channel, reader)
    found = Message.objects.filter(channel=channel, pk__gt=after, at__gt=timezone.now() - KEPT)
    if reader:
        found = found.exclude(player__in=barriers.unheard_by(reader.pk)).filter(
            Q(to_all=True) | ~Q(player__in=barriers.blockers_of(reader.pk))
        )
    latest = [] if voice == Voice.HUSHED else found.select_related("player").order_by("-id")[:PAGE]
    return {
        "voice": voice.value,
        "limitation": limitation(voice),
        "messages": [shown(each, reader) for each in latest][::-1],
    }


def shown(message: Message, reader: Player | None) -> dict[str, Any]:
    return {
        "id": message.pk,
        "name": message.player.name,
        "mine": message.player == reader,
        "text": message.text or phrases.worded(message.phrase),
        "phrase": message.phrase or None,
        "at": message.at,
    }


def forget_old_messages() -> None:
    old = Message.objects.filter(at__lt=timezone.now() - KEPT).values("pk")[:DELETED_AT_ONCE]
    Message.objects.filter(pk__in=old).delete()
