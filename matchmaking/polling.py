"""Where a player is, and what their queue tells them."""

import math
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.tables.seating import MAINTENANCE, OVERLOAD, closed_for
from matchmaking import ladder, queues, waves
from matchmaking.models import Wait
from matchmaking.modes import RANKED
from matchmaking.pairing import BOTS_AFTER_S

# An estimate comes from this many of the latest waits, none older than this.
SAMPLE, SAMPLE_AGE = 100, timedelta(minutes=30)
# With fewer to go on than one table's, there is none.
FEWEST = 4
ROUNDED_TO_S = 5


class Outlook(NamedTuple):
    """What is the same for everyone."""

    lengths: Mapping[str, int] = {}
    # Ranked's latest, shortest first.
    waits: Sequence[float] = ()
    closed_for: Collection[int] = ()

    def estimate(self, mode: str, waited: float) -> int | None:
        """How much longer half of those needed who were still waiting by now."""
        if self.closed_for:
            return None
        if mode != RANKED.key:
            return max(1, math.ceil(BOTS_AFTER_S - waited))
        longer = self.waits[bisect_right(self.waits, waited) :]
        if len(longer) < FEWEST:
            return None
        return ROUNDED_TO_S * math.ceil((longer[len(longer) // 2] - waited) / ROUNDED_TO_S)


class Whereabouts(NamedTuple):
    table: str | None = None
    commitment: str | None = None
    mode: str | None = None
    joined_at: datetime | None = None
    partner: str | None = None
    partner_queued: bool = False
    answer_by: datetime | None = None
    ready: bool = False

    def queue(self, outlook: Outlook) -> dict[str, Any] | None:
        """The shape of `shapes.TicketSerializer`."""
        if self.mode is None or self.joined_at is None:
            return None
        now, state = timezone.now(), self._state(outlook)
        waited = max(0.0, (now - self.joined_at).total_seconds())
        return {
            "mode": self.mode,
            "waiting": outlook.lengths.get(self.mode, 1),
            "state": state,
            "waited_s": int(waited),
            "estimate_s": outlook.estimate(self.mode, waited) if state == "searching" else None,
            "answer_s": self.answer_by and max(0, int((self.answer_by - now).total_seconds())),
            "partner": self.partner,
            "busy": OVERLOAD in outlook.closed_for,
        }

    def _state(self, outlook: Outlook) -> str:
        if MAINTENANCE in outlook.closed_for:
            return "paused"
        if self.answer_by:
            return "ready" if self.ready else "check"
        return "inviting" if self.partner and not self.partner_queued else "searching"


def outlook() -> Outlook:
    latest = Wait.objects.filter(mode=RANKED.key, at__gt=timezone.now() - SAMPLE_AGE)
    waits = latest.order_by("-at").values_list("seconds", flat=True)[:SAMPLE]
    return Outlook(queues.lengths(), sorted(waits), closed_for())


def whereabouts(players: Collection[int]) -> dict[int, Whereabouts]:
    """In one query, so that a player who is being seated is never found in neither place."""
    theirs = queues.fresh().filter(player=OuterRef("held__partner"), partner=OuterRef("pk"))
    found = (
        Player.objects.filter(pk__in=players)
        .annotate(
            seat=FilteredRelation("seats", condition=Q(seats__live=True)),
            held=FilteredRelation("ticket", condition=Q(ticket__lapses_at__gt=timezone.now())),
        )
        .values_list(
            *("pk", "seat__table", "seat__table__commitment", "held__mode", "held__joined_at"),
            *("held__partner__name", Exists(theirs), "held__answer_by", "held__ready"),
        )
    )
    return {player: Whereabouts(*where) for player, *where in found}


def ticket_of(player: Player) -> dict[str, Any] | None:
    return whereabouts([player.pk])[player.pk].queue(outlook())


def poll(player: Player) -> dict[str, Any]:
    """For `me`. Asking keeps a ticket alive, and answers its ready check."""
    where, queue = whereabouts([player.pk])[player.pk], None
    if where.mode:
        queues.renew([player.pk])
        if where.answer_by and not where.ready and waves.answer(player.pk):
            where = whereabouts([player.pk])[player.pk]
        queue = where.queue(outlook())
    return {"table": where.table, "queue": queue, "ranked": ladder.card(player)}
