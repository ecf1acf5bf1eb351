"""The tickets that are free to be paired, as the pairing takes them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F, FloatField, Func, Value
from django.utils import timezone

from matchmaking import queues, rating
from matchmaking.models import Ticket
from matchmaking.pairing import Waiting
from social.models import Barrier


class Row(NamedTuple):
    player: int
    mode: str
    waited: float
    skill: float
    played: int
    partner: int | None
    recent: list[int]


def read() -> tuple[dict[str, list[Waiting]], dict[int | str, int]]:
    """The line for each mode, and the partner of each player who is in a duo."""
    # In SQL, since making ten thousand datetimes would cost more than pairing them.
    since = Value(timezone.now()) - F("joined_at")
    waited = Func(Value("epoch"), since, function="date_part", output_field=FloatField())
    free = queues.fresh().filter(party=None).annotate(waited=waited)
    rows = {row[0]: Row._make(row) for row in free.values_list(*Row._fields)}
    blocked = _blocks()
    lines: defaultdict[str, list[Waiting]] = defaultdict(list)
    partners: dict[int | str, int] = {}
    for player, mode, seconds, skill, _, partner, recent in rows.values():
        avoided = blocked.get(player, ())
        if partner is None:
            lines[mode].append(Waiting(skill, max(0, seconds), (player,), avoided, recent))
        elif partner in rows and rows[partner].partner == player and partner not in avoided:
            partners[player] = partner
            if player < partner:
                lines[mode].append(_duo(rows[player], rows[partner], blocked))
    return lines, partners


def _duo(one: Row, other: Row, blocked: Mapping[int, Sequence[int]]) -> Waiting:
    forms = (rating.Form(each.skill, played=each.played) for each in (one, other))
    return Waiting(
        rating.duo_strength(*forms) / 2,
        max(0, one.waited, other.waited),
        (one.player, other.player),
        [*blocked.get(one.player, ()), *blocked.get(other.player, ())],
        one.recent + other.recent,
    )


def _blocks() -> dict[int, list[int]]:
    """Among those who are queued, on both sides."""
    queued = Ticket.objects.values("player")
    blocks = Barrier.objects.filter(kind=Barrier.Kind.BLOCK, player__in=queued, other__in=queued)
    blocked: defaultdict[int, list[int]] = defaultdict(list)
    for one, other in blocks.values_list("player", "other"):
        blocked[one].append(other)
        blocked[other].append(one)
    return blocked
