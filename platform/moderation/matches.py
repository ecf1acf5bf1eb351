"""What staff do to matches: pause, resume or abort a live one, and void finished ones."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.api import Problem
from accounts.models import Player
from games.stats import counting
from games.stats.models import Line
from games.tables import steering
from games.tables.aside import or_set_aside
from games.tables.models import Result, Seat
from matchmaking import ledger
from matchmaking.models import LedgerEntry
from moderation import guards
from moderation.models import Void
from social import notices

# Each holds the ledger for a moment, and ratings wait for the same worker.
MOST_AT_ONCE = 50
# A void sums its players' matches again. With more than this between them, `catch_up` does it.
LONG_HISTORY = 200

# The voids that this process has failed to carry out.
_set_aside: set[str] = set()


def pause(actor: Player, table_id: str, reason: str) -> None:
    _steer(actor, table_id, reason, steering.pause)


def resume(actor: Player, table_id: str, reason: str) -> None:
    _steer(actor, table_id, reason, steering.resume)


def abort(actor: Player, table_id: str, reason: str) -> None:
    _steer(actor, table_id, reason, steering.abort)


@transaction.atomic
def _steer(actor: Player, table_id: str, reason: str, step: Callable[[str], bool]) -> None:
    guards.require(actor)
    guards.check_table(actor, table_id)
    if not step(table_id):
        raise Problem(409, "changed", _("That table has changed. Look at it again."))
    audit.record(actor, f"table.{step.__name__}", reason=reason, target=f"table:{table_id}")


@transaction.atomic
def void(actor: Player, table_id: str, reason: str) -> None:
    guards.require(actor)
    guards.check_table(actor, table_id)
    if not Result.objects.filter(table=table_id, aborted=False).exists():
        raise Problem(409, "not_over", _("Only a match that was played to its end can be voided."))
    mark, is_new = Void.objects.get_or_create(table_id=table_id)
    if not is_new:
        raise Problem(409, "voided", _("This match is void already."))
    audit.record(actor, "table.void", reason=reason, target=str(mark))
    history = Line.objects.filter(player__in=guards.seated_at([table_id]))
    if not history[LONG_HISTORY:].exists():
        _carry_out(mark)


@transaction.atomic
def void_all(
    actor: Player, player_id: int, reason: str, days: int, only_wins: bool = False
) -> dict[str, list[str]]:
    """Mark a cheater's recent matches for `catch_up`, but for those the actor has a part in."""
    guards.require(actor)
    cheater = guards.locked(player_id)
    guards.check_judge(actor, cheater)
    tables = _played(cheater, days, only_wins)
    own = guards.own_tables(actor, tables)
    voided = [table for table in tables if table not in own]
    marks = [Void(table_id=table, cheater=cheater) for table in voided]
    Void.objects.bulk_create(marks, ignore_conflicts=True)
    audit.record(actor, "player.void", reason=reason, subject=cheater, tables=voided)
    return {"voided": voided, "skipped": sorted(own)}


def catch_up() -> None:
    due = Void.objects.filter(done=False).exclude(pk__in=_set_aside).order_by("at")
    for table_id in due.values_list("pk", flat=True)[:MOST_AT_ONCE]:
        with or_set_aside(table_id, _set_aside, f"Voiding table {table_id}"):
            for mark in due.filter(pk=table_id).select_for_update(skip_locked=True):
                _carry_out(mark)


def _played(player: Player, days: int, only_wins: bool) -> list[str]:
    seats = Seat.objects.filter(
        player=player,
        table__result__ended_at__gte=timezone.now() - timedelta(days=days),
        table__result__aborted=False,
        table__voided=None,
    )
    rows = seats.values_list("table", "number", "table__result__sides", "table__result__winners")
    return [
        table
        for table, seat, sides, winners in rows.order_by("-id")
        if not only_wins or sides[seat] in winners
    ]


def _carry_out(mark: Void) -> None:
    ledger.void(mark.table_id)
    counting.void(mark.table_id)
    undone = LedgerEntry.objects.filter(table=mark.table_id, kind="void")
    changes = dict(undone.values_list("player", "points_change"))
    url = reverse("replay", args=[mark.table_id])
    refunded = defaultdict(list)
    for player_id in guards.seated_at([mark.table_id]) - {mark.cheater_id}:
        refunded[max(0, changes.get(player_id, 0))].append(player_id)
    for refund, player_ids in refunded.items():
        notices.send(player_ids, "moderation.voided", url=url, refund=refund)
    mark.done = True
    mark.save()
