"""A pairing wave. It plans without locks, and then claims the tickets that it seats."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.tables.models import Table
from games.tables.seating import AlreadySeated, Draining, closed_for, lay, start_all
from matchmaking import checks, lines, practice, queues
from matchmaking.models import Ticket, Unrated, Wait
from matchmaking.modes import MODES, RANKED, Mode
from matchmaking.pairing import MOST_TABLES, Seating


class Party(NamedTuple):
    """Those who are to sit at one table, by seat."""

    players: Sequence[Player | str]
    # The sides that queued together.
    duos: Collection[int] = ()
    joined_at: Sequence[datetime] = ()


def run() -> None:
    if not Ticket.objects.exists():
        return
    _drop_the_stale()
    if not closed_for():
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


def seat(mode: Mode, parties: Sequence[Party]) -> list[Table]:
    key, rules = mode.key, mode.rules.key
    tables = start_all(
        [lay(mode=key, rules=rules, players=each.players, stakes=mode.ranked) for each in parties]
    )
    if mode.ranked:
        Unrated.objects.bulk_create(
            Unrated(table=table, duos=sorted(party.duos), joined_at=list(party.joined_at))
            for table, party in zip(tables, parties, strict=True)
        )
    return tables


@transaction.atomic
def _drop_the_stale() -> None:
    now = timezone.now()
    seated = Exists(practice.other_seats().filter(player=OuterRef("player")))
    queues.unlocked(Ticket.objects.filter(Q(lapses_at__lte=now) | seated)).delete()


def _start_each(mode: Mode, tables: Iterable[Seating]) -> None:
    """If somebody has just sat down elsewhere, the next wave drops them and seats the rest."""
    if seatings := list(islice(tables, MOST_TABLES)):
        with suppress(Draining, AlreadySeated):
            _claim(mode, seatings)


@transaction.atomic
def _claim(mode: Mode, seatings: Sequence[Seating]) -> None:
    """If one of a table has gone meanwhile, the others keep their places for the next wave."""
    people = [each for seating in seatings for each in seating if isinstance(each, int)]
    tickets = queues.fresh().filter(player__in=people, mode=mode.key)
    if mode.ranked:
        tickets = tickets.filter(ready=True, party__isnull=False)
    locked = tickets.select_related("player").select_for_update(of=["self"], skip_locked=True)
    held = {ticket.player_id: ticket for ticket in locked}
    barred = {pk for pk, ticket in held.items() if _is_barred(ticket.player, mode)}
    gone = barred | (set(people) - held.keys())
    whole = [seating for seating in seatings if gone.isdisjoint(seating)]
    seated = [each for seating in whole for each in seating if isinstance(each, int)]
    if whole:
        practice.give_way(seated)
        seat(mode, [_party(seating, held) for seating in whole])
        now = timezone.now()
        Wait.objects.bulk_create(
            Wait(mode=mode.key, seconds=(now - held[pk].joined_at).total_seconds()) for pk in seated
        )
    Ticket.objects.filter(player__in=[*barred, *seated]).delete()


def _party(seating: Seating, held: Mapping[int, Ticket]) -> Party:
    tickets = {seat: held[each] for seat, each in enumerate(seating) if isinstance(each, int)}
    return Party(
        [held[each].player if isinstance(each, int) else each for each in seating],
        {seat % 2 for seat, ticket in tickets.items() if ticket.partner_id},
        [ticket.joined_at for ticket in tickets.values()],
    )


def _is_barred(player: Player, mode: Mode) -> bool:
    return player.is_unranked if mode.ranked else player.is_banned
