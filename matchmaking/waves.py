"""A pairing wave. It plans without locks, and claims each table's tickets as it seats them."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.tables.models import Table
from games.tables.seating import AlreadySeated, Draining, is_draining, start_table
from matchmaking import checks, lines, practice, queues
from matchmaking.models import Ticket, Unrated, Wait
from matchmaking.modes import MODES, RANKED, Mode
from matchmaking.pairing import MOST_TABLES, Seating


def run() -> None:
    if not Ticket.objects.exists():
        return
    _drop_the_stale()
    if not is_draining():
        waiting, partners = lines.read()
        checks.propose(islice(RANKED.pair(waiting.pop(RANKED.key, [])), MOST_TABLES), partners)
        for key in waiting.keys() & MODES.keys():
            _start_each(MODES[key], MODES[key].pair(waiting[key]))
    _start_each(RANKED, checks.settle())


def answer(player: int) -> bool:
    """Answer a ready check, if there is one. The last answer starts the table, sparing the wave."""
    if not checks.answer(player):
        return False
    _start_each(RANKED, checks.settle(of=player))
    return True


@transaction.atomic
def start(mode: Mode, players: Sequence[Player | str], duos: Collection[int] = ()) -> Table:
    """`duos` are the sides that queued together."""
    table = start_table(mode=mode.key, rules=mode.rules.key, players=players, stakes=mode.ranked)
    if mode.ranked:
        Unrated.objects.create(table=table, duos=sorted(duos))
    return table


@transaction.atomic
def _drop_the_stale() -> None:
    now = timezone.now()
    seated = Exists(practice.other_seats().filter(player=OuterRef("player")))
    queues.unlocked(Ticket.objects.filter(Q(lapses_at__lte=now) | seated)).delete()


def _start_each(mode: Mode, tables: Iterable[Seating]) -> None:
    with suppress(Draining):
        for seating in islice(tables, MOST_TABLES):
            with suppress(AlreadySeated):
                _claim(mode, seating)


@transaction.atomic
def _claim(mode: Mode, seating: Seating) -> None:
    """If one of them has gone meanwhile, the others keep their places for the next wave."""
    people = [each for each in seating if isinstance(each, int)]
    tickets = queues.fresh().filter(player__in=people, mode=mode.key)
    if mode.ranked:
        tickets = tickets.filter(ready=True, party__isnull=False)
    locked = tickets.select_related("player").select_for_update(of=["self"], skip_locked=True)
    held = {ticket.player_id: ticket for ticket in locked.order_by("pk")}
    if barred := [pk for pk, ticket in held.items() if _is_barred(ticket.player, mode)]:
        Ticket.objects.filter(player__in=barred).delete()
    elif len(held) == len(people):
        practice.give_way(people)
        duos = {people.index(pk) % 2 for pk, ticket in held.items() if ticket.partner_id}
        start(
            mode, [held[each].player if isinstance(each, int) else each for each in seating], duos
        )
        now = timezone.now()
        Wait.objects.bulk_create(
            Wait(mode=mode.key, seconds=(now - ticket.joined_at).total_seconds())
            for ticket in held.values()
        )
        Ticket.objects.filter(player__in=people).delete()


def _is_barred(player: Player, mode: Mode) -> bool:
    return player.is_unranked if mode.ranked else player.is_banned
