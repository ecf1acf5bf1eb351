"""A ticket's life, up to the wave that seats it."""

import math
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.api import Problem
from accounts.limits import NEW_TABLES
from accounts.models import Player
from games.bots import REGULAR
from games.tables.models import Table
from games.tables.seating import AlreadySeated, check_open, is_draining, start_table
from matchmaking import cooldowns, duos, ladder, ledger, practice, upkeep
from matchmaking.models import Ticket
from matchmaking.modes import MODES, Mode
from matchmaking.pairing import RECENT_MATCHES
from social import pace

# However fast its owner polls, a ticket is written no more often than this.
RENEWAL = timedelta(seconds=1)
# So that it lasts 10 s from any poll, even one that wrote nothing.
LIFE = timedelta(seconds=10) + RENEWAL
# After its socket closes: enough for a reload, or for another device to renew it.
GRACE = timedelta(seconds=3)


def fresh() -> QuerySet[Ticket]:
    return Ticket.objects.filter(lapses_at__gt=timezone.now())


def lengths() -> dict[str, int]:
    return dict(fresh().filter(inviting=False).values_list("mode").annotate(waiting=Count("*")))


@transaction.atomic
def join(player: Player, mode: Mode, partner: Player | None = None) -> None:
    """Asking again for the same mode keeps one's place; another mode replaces the ticket."""
    if mode.ranked:
        _admit_to_ranked(player)
    if partner:
        duos.check(player, partner, mode)
    held = _lock_unseated(player, partner)
    # An overload passes in seconds, which a ticket can wait out.
    if is_draining():
        check_open()
    now, partner_id = timezone.now(), partner.pk if partner else None
    kept = held if held and held.mode == mode.key and held.lapses_at > now else None
    if kept and kept.partner_id == partner_id:
        Ticket.objects.filter(player=player).update(lapses_at=now + LIFE)
        return
    duos.withdraw(player)
    standing = ladder.standing_of(player)
    latest = ledger.meetings(player.pk, RECENT_MATCHES) if mode.ranked else []
    ticket = Ticket(
        player=player,
        mode=mode.key,
        joined_at=kept.joined_at if kept and not kept.inviting else now,
        lapses_at=now + LIFE,
        skill=standing.skill,
        played=standing.played,
        recent=sorted({each for meeting in latest for each in meeting.opponents}),
        partner=partner,
        inviting=partner is not None and not duos.meet(player, partner),
        ready=False,
    )
    ticket.save()


@transaction.atomic
def play_bots(player: Player, mode: Mode, level: str = REGULAR) -> Table:
    """Start at once, in place of any ticket."""
    if mode.ranked:
        raise Problem(400, "invalid", _("bots: Ranked is never played against bots."))
    _lock_unseated(player)
    leave(player)
    practice.give_way([player.pk])
    return _start_with_bots(player, mode, level, mode.key)


@transaction.atomic
def practise(player: Player, level: str = REGULAR) -> Table:
    """A table of bots that leaves the ticket in the queue. Asking again gives the same table."""
    held = _lock_unseated(player)
    if held is None or held.lapses_at <= timezone.now():
        raise Problem(409, "not_queued", _("You are no longer in this queue."))
    renew([player.pk])
    if seat := practice.seats().filter(player=player).select_related("table").first():
        return seat.table
    return _start_with_bots(player, MODES[held.mode], level, practice.MODE)


def leave(player: Player) -> None:
    duos.withdraw(player)
    Ticket.objects.filter(player=player).delete()


@transaction.atomic
def evict(player_id: int) -> None:
    """Out of the queue and its practice table; off the leaderboard too, if barred by now."""
    # The ledger's lock comes before the ticket's, as when an account is deleted.
    if any(player.is_unranked for player in Player.objects.filter(pk=player_id)):
        upkeep.unlist(player_id)
    Ticket.objects.filter(player=player_id).delete()
    practice.give_way([player_id])


@transaction.atomic(savepoint=False)
def renew(players: Collection[int]) -> None:
    """A ticket that has lapsed stays so: its owner may have long forgotten it."""
    until = timezone.now() + LIFE
    due = fresh().filter(player__in=players, lapses_at__lt=until - RENEWAL)
    unlocked(due).update(lapses_at=until)


@transaction.atomic(savepoint=False)
def let_lapse(players: Collection[int]) -> None:
    """Whoever is on their way to a practice table has the whole of LIFE to load it."""
    soon, practising = timezone.now() + GRACE, practice.seats().filter(player=OuterRef("player"))
    gone = Ticket.objects.filter(~Exists(practising), player__in=players, lapses_at__gt=soon)
    unlocked(gone).update(lapses_at=soon)


def unlocked(tickets: QuerySet[Ticket]) -> QuerySet[Ticket]:
    """For a write to many tickets that is repeated anyway: it never waits, so never deadlocks."""
    free = tickets.select_for_update(of=["self"], skip_locked=True).values("pk")
    return Ticket.objects.filter(pk__in=free)


def _admit_to_ranked(player: Player) -> None:
    if player.is_guest:
        raise Problem(403, "guest", _("Ranked is for registered players. Sign up first."))
    if player.is_unranked:
        raise Problem(403, "unranked", _("You are barred from Ranked for now."))
    if until := cooldowns.until(player.pk):
        minutes = math.ceil((until - timezone.now()) / timedelta(minutes=1))
        message = ngettext(
            "You left a ranked match. You can queue again in %(minutes)d minute.",
            "You left a ranked match. You can queue again in %(minutes)d minutes.",
            minutes,
        )
        raise Problem(403, "cooldown", message % {"minutes": minutes})


def _lock_unseated(player: Player, partner: Player | None = None) -> Ticket | None:
    """Returns their ticket."""
    if player.is_program:
        raise Problem(403, "bot_account", _("A bot account plays in rooms only."))
    # The first lock orders a player's devices, and two friends who ask for each other at once.
    # The second waits out a wave that is seating them.
    both = Player.objects.filter(pk__in=[player.pk, (partner or player).pk]).order_by("pk")
    list(both.select_for_update(no_key=True).values_list("pk"))
    held = Ticket.objects.select_for_update().filter(player=player).first()
    if practice.other_seats().filter(player=player).exists():
        raise _seated()
    return held


def _start_with_bots(player: Player, mode: Mode, level: str, label: str) -> Table:
    pace.charge(NEW_TABLES, player.pk)
    players: list[Player | str] = [player, *[level] * (mode.rules.seats - 1)]
    try:
        return start_table(mode=label, rules=mode.rules.key, players=players)
    except AlreadySeated:
        raise _seated() from None


def _seated() -> Problem:
    return Problem(409, "seated", _("You are at a table. Finish that match, or quit it."))
