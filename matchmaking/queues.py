"""A ticket's life, up to the wave that seats it."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, FilteredRelation, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player
from games.bots import REGULAR
from games.tables.models import Table
from games.tables.seating import AlreadySeated, live_table, start_table
from matchmaking.models import Ticket
from matchmaking.modes import Mode

LIFE = timedelta(seconds=10)
# However fast its owner polls, a ticket is written no more often than this.
RENEWAL = timedelta(seconds=1)
# After its socket closes: enough for a reload, or for another device to renew it.
GRACE = timedelta(seconds=3)


class Whereabouts(NamedTuple):
    table: str | None = None
    commitment: str | None = None
    mode: str | None = None

    def queue(self, lengths: Mapping[str, int]) -> dict[str, Any] | None:
        if self.mode is None:
            return None
        return {"mode": self.mode, "waiting": lengths.get(self.mode, 1)}


def fresh() -> QuerySet[Ticket]:
    return Ticket.objects.filter(lapses_at__gt=timezone.now())


@transaction.atomic
def join(player: Player, mode: Mode) -> None:
    """Asking again for the same mode keeps one's place; another mode replaces the ticket."""
    if mode.ranked and player.is_guest:
        raise Problem(403, "guest", _("Ranked is for registered players. Sign up first."))
    held = _lock_unseated(player)
    now = timezone.now()
    since = held.joined_at if held and held.mode == mode.key and held.lapses_at > now else now
    Ticket(player=player, mode=mode.key, joined_at=since, lapses_at=now + LIFE).save()


@transaction.atomic
def play_bots(player: Player, mode: Mode, level: str = REGULAR) -> Table:
    """Start at once, in place of any ticket."""
    if mode.ranked:
        raise Problem(400, "invalid", _("bots: Ranked is never played against bots."))
    _lock_unseated(player)
    leave(player)
    players: list[Player | str] = [player, *[level] * (mode.rules.seats - 1)]
    try:
        return start_table(mode=mode.key, rules=mode.rules.key, players=players)
    except AlreadySeated:
        raise _seated() from None


def _lock_unseated(player: Player) -> Ticket | None:
    """Returns their ticket."""
    if player.is_program:
        raise Problem(403, "bot_account", _("A bot account plays in rooms only."))
    # The first lock orders a player's devices; the second waits out a wave that is seating them.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    held = Ticket.objects.select_for_update().filter(player=player).first()
    if live_table(player):
        raise _seated()
    return held


def _seated() -> Problem:
    return Problem(409, "seated", _("You are at a table. Finish that match, or quit it."))


def leave(player: Player) -> None:
    Ticket.objects.filter(player=player).delete()


def renew(players: Collection[int]) -> None:
    """A ticket that has lapsed stays so: its owner may have long forgotten it."""
    until = timezone.now() + LIFE
    fresh().filter(player__in=players, lapses_at__lt=until - RENEWAL).update(lapses_at=until)


def let_lapse(players: Collection[int]) -> None:
    soon = timezone.now() + GRACE
    Ticket.objects.filter(player__in=players, lapses_at__gt=soon).update(lapses_at=soon)


def lengths() -> dict[str, int]:
    return dict(fresh().values_list("mode").annotate(waiting=Count("*")))


def whereabouts(players: Collection[int]) -> dict[int, Whereabouts]:
    """In one query, so that a player who is being seated is never found in neither place."""
    found = (
        Player.objects.filter(pk__in=players)
        .annotate(
            seat=FilteredRelation("seats", condition=Q(seats__live=True)),
            held=FilteredRelation("ticket", condition=Q(ticket__lapses_at__gt=timezone.now())),
        )
        .values_list("pk", "seat__table", "seat__table__commitment", "held__mode")
    )
    return {player: Whereabouts(*where) for player, *where in found}
