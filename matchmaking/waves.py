"""A pairing wave. It plans without locks, and claims each table's tickets as it seats them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.tables.models import Seat, Table
from games.tables.seating import AlreadySeated, start_table
from matchmaking import queues
from matchmaking.models import Ticket, Unrated
from matchmaking.modes import MODES, Mode
from matchmaking.pairing import Seating, Waiting
from matchmaking.rating import FIRST_SKILL


def run() -> None:
    now = timezone.now()
    seated = Exists(Seat.objects.filter(player=OuterRef("player"), live=True))
    Ticket.objects.filter(Q(lapses_at__lte=now) | seated).delete()
    skill = Coalesce("player__standing__skill", FIRST_SKILL)
    waiting: defaultdict[str, list[Waiting]] = defaultdict(list)
    for key, player, level, since in Ticket.objects.values_list("mode", "pk", skill, "joined_at"):
        waiting[key].append(Waiting(player, level, max(0, (now - since).total_seconds())))
    for mode in MODES.values():
        for seating in mode.pair(waiting[mode.key]):
            with suppress(AlreadySeated):
                _claim(mode, seating)


@transaction.atomic
def start(mode: Mode, players: Sequence[Player | str]) -> Table:
    table = start_table(mode=mode.key, rules=mode.rules.key, players=players, stakes=mode.ranked)
    if mode.ranked:
        Unrated.objects.create(table=table)
    return table


@transaction.atomic
def _claim(mode: Mode, seating: Seating) -> None:
    """If one of them has gone meanwhile, the others keep their places for the next wave."""
    people = [each for each in seating if isinstance(each, int)]
    tickets = queues.fresh().filter(player__in=people, mode=mode.key)
    locked = tickets.select_related("player").select_for_update(of=["self"], skip_locked=True)
    players = {ticket.player_id: ticket.player for ticket in locked.order_by("pk")}
    if len(players) == len(people):
        start(mode, [players[each] if isinstance(each, int) else each for each in seating])
        Ticket.objects.filter(player__in=people).delete()
