"""Everything that can be posted to an event. The API and the pages both work from this table."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import names
from accounts.api import valid
from accounts.models import Player
from games.rooms.terms import ClosedSerializer
from social.shapes import LARGEST_ID
from tournaments import entering, organising, rulings
from tournaments.formats.bouts import Key
from tournaments.models import LONGEST_TEAM_NAME, MOST_SIDES
from tournaments.terms import MOST_PRIZES, EventTermsSerializer, Text

LONGEST_REASON, MOST_PARTNERS, LARGEST_SCORE = 500, 3, 1_000_000
KEY = re.compile(r"([a-z]{4,5})-([0-9]{1,2})-([1-9][0-9]{0,3})")


def parse_key(text: str) -> Key | None:
    found = KEY.fullmatch(text.lower())
    return Key(found[1], int(found[2]), int(found[3]) - 1) if found else None


def _player(help_text: str) -> Text:
    # Typed, a name may be longer than it is once tidied.
    return Text(2 * names.LONGEST, help_text=help_text)


class EnterSerializer(ClosedSerializer):
    partners = serializers.ListField(
        child=_player("A name."), default=list, max_length=MOST_PARTNERS, help_text="To invite."
    )
    name = Text(LONGEST_TEAM_NAME, default="", help_text="The team's.")


class AnswerSerializer(ClosedSerializer):
    entry = serializers.IntegerField(
        source="entry_id", min_value=1, max_value=LARGEST_ID, help_text="The invitation's `id`."
    )


class RulingSerializer(ClosedSerializer):
    reason = Text(LONGEST_REASON, help_text="For the audit log.")


class ReviseSerializer(RulingSerializer, EventTermsSerializer):
    pass


class CancelSerializer(RulingSerializer):
    stop_series = serializers.BooleanField(default=False, help_text="Cancel its repeats too.")


class DisqualifySerializer(RulingSerializer):
    player = _player("The name of a player in the side.")


class ReplaceSerializer(DisqualifySerializer):
    substitute = _player("The name of who takes their place.")


class CorrectSerializer(RulingSerializer):
    match = serializers.CharField(help_text="Its `key`.")
    winner = serializers.IntegerField(min_value=1, max_value=MOST_SIDES, help_text="A seed.")
    score = serializers.ListField(
        child=serializers.IntegerField(min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE),
        min_length=2,
        max_length=2,
        required=False,
    )
    roll_back = serializers.BooleanField(
        default=False, help_text="Undo the later matches that depend on it, in place of refusing."
    )

    def validate_match(self, text: str) -> Key:
        if key := parse_key(text):
            return key
        raise serializers.ValidationError(_("There is no such match."))


class HandOverSerializer(RulingSerializer):
    place = serializers.IntegerField(min_value=1, max_value=MOST_PRIZES)
    handed = serializers.BooleanField(default=True, help_text="`false` takes the mark back.")


class Act(NamedTuple):
    summary: str
    service: Callable[..., None]
    body: type[ClosedSerializer] | None = None

    def perform(self, event_id: str, player: Player, data: Any) -> None:
        self.service(event_id, player, **valid((self.body or ClosedSerializer)(data=data)))


PLAYERS = {
    "enter": Act("Enter, with partners or alone", entering.enter, EnterSerializer),
    "accept": Act("Accept an invitation", entering.accept, AnswerSerializer),
    "decline": Act("Decline an invitation", entering.decline, AnswerSerializer),
    "check-in": Act("Check in", entering.check_in),
    "withdraw": Act("Withdraw", entering.withdraw),
}
ORGANISERS = {
    "revise": Act("Replace the terms, before the start", organising.revise, ReviseSerializer),
    "pause": Act("Pause", partial(organising.set_paused, paused=True), RulingSerializer),
    "resume": Act("Resume", partial(organising.set_paused, paused=False), RulingSerializer),
    "cancel": Act("Cancel", organising.cancel, CancelSerializer),
    "disqualify": Act("Disqualify a side", rulings.disqualify, DisqualifySerializer),
    "replace": Act("Replace a player", rulings.replace, ReplaceSerializer),
    "correct": Act("Correct a result", rulings.correct, CorrectSerializer),
    "hand-over": Act("Mark a prize as handed over", organising.hand_over, HandOverSerializer),
}
ACTS = PLAYERS | ORGANISERS
