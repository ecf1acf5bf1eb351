"""Starting a table."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player
from games.engine.match import Match
from games.engine.shuffle import SECRET_BYTES, commitment
from games.engine.sitting import BOT, Settings, Sitting
from games.rules import find
from games.tables.models import ROOM, Drain, Seat, Table, now_ms

MAINTENANCE, OVERLOAD = 1, 2
# How long new matches are turned away after each sign of overload.
RESPITE_MS = 10_000
# The mode of a lesson's table. Its seats are never live, so it keeps nobody from a match; and it
# ends only by an abort, so it counts for nothing.
LESSON = "lesson"
IN_PLAY = Q(live=True, record=None) & ~Q(mode=LESSON)


class AlreadySeated(Exception):
    """One of the players has a live seat."""


class Draining(Problem):
    """No match may start now."""


def is_draining() -> bool:
    return Drain.objects.filter(pk=MAINTENANCE).exists()


def set_draining(draining: bool) -> None:
    if draining:
        Drain.objects.get_or_create(pk=MAINTENANCE)
    else:
        Drain.objects.filter(pk=MAINTENANCE).delete()


def note_overload() -> None:
    Drain.objects.update_or_create(pk=OVERLOAD, defaults={"until_ms": now_ms() + RESPITE_MS})


def closed_for() -> set[int]:
    """The reasons for which no match may start now."""
    return set(Drain.objects.exclude(until_ms__lte=now_ms()).values_list("pk", flat=True))


def check_open() -> None:
    """Raise Draining unless a match may start."""
    reasons = closed_for()
    if MAINTENANCE in reasons:
        raise Draining(503, "draining", _("No new matches start until maintenance is over."))
    if reasons:
        raise Draining(503, "busy", _("The teahouse is full just now. Try again in a moment."))


class Laid(NamedTuple):
    """A table that is not stored yet."""

    table: Table
    seats: list[Seat]


def start_table(**settings: Any) -> Table:
    """Takes what `lay` does."""
    [table] = start_all([lay(**settings)])
    return table


def lay(
    *,
    mode: str,
    rules: str,
    players: Sequence[Player | str],
    options: Mapping[str, Any] | None = None,
    clock: Mapping[str, float] | None = None,
    secret: bytes | None = None,
    **more: Any,
) -> Laid:
    """Seat the players in order; a string is a bot's level. `more` are other `Settings`."""
    game = find(rules, len(players), options)
    settings = Settings(
        rules=game.key,
        version=game.version,
        options=dict(options or {}),
        seats=[BOT + each if isinstance(each, str) else f"player:{each.pk}" for each in players],
        clock=dict(game.clock if clock is None else clock),
        **more,
    )
    if settings.position:
        Match.from_position(game, settings.position)
    secret, stored = secret or secrets.token_bytes(SECRET_BYTES), msgspec.to_builtins(settings)
    # Settings that cannot be played are refused here, before anything is stored.
    Sitting(game, settings, secret)
    table = Table(mode=mode, settings=stored, secret=secret, commitment=commitment(secret, stored))
    seats = [
        Seat(
            table=table,
            number=number,
            live=mode != LESSON,
            **{"bot" if isinstance(each, str) else "player": each},
        )
        for number, each in enumerate(players)
    ]
    return Laid(table, seats)


def start_all(laid: Sequence[Laid]) -> list[Table]:
    """All or none, in as many queries as one takes."""
    check_open()
    tables, seats = [each.table for each in laid], [seat for each in laid for seat in each.seats]
    try:
        with transaction.atomic():
            Table.objects.bulk_create(tables)
            # In one order, so that two starts which share players wait rather than deadlock.
            Seat.objects.bulk_create(sorted(seats, key=lambda seat: seat.player_id or 0))
    except IntegrityError as error:
        raise AlreadySeated from error
    return tables


def live_table(player: Player) -> str | None:
    return Seat.objects.filter(player=player, live=True).values_list("table", flat=True).first()


def in_play() -> QuerySet[Table]:
    return Table.objects.filter(IN_PLAY)


def watchable() -> QuerySet[Table]:
    """The live tables that anyone may be shown the way to."""
    return in_play().filter(twin=None).exclude(mode=ROOM)
