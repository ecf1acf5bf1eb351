"""Giving and lifting sanctions, and keeping a player's standing equal to those in force."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, audit
from accounts.api import Problem
from accounts.models import Player
from games.tables import steering
from games.tables.models import Seat
from matchmaking import queues, upkeep
from matchmaking.models import Ticket
from matchmaking.modes import RANKED
from moderation import guards
from moderation.models import Appeal, Case, Kind, Sanction
from social import notices
from tournaments import conduct

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)
STANDING = {Kind.MUTE: "muted_until", Kind.RANKED_BAN: "unranked_until", Kind.BAN: "banned_until"}
# A request that was let in just before a ban may yet take a ticket or a seat just after it.
SECOND_LOOK = timedelta(seconds=2)
DOUBLE_TAP = timedelta(seconds=10)
MOST_A_SWEEP = 100


@transaction.atomic
def give(
    actor: Player,
    player_id: int,
    kind: str,
    reason: str,
    seconds: int | None,
    case: int | None = None,
) -> Sanction:
    """With no `seconds` it is for good."""
    guards.require(actor)
    player, now = guards.locked(player_id), timezone.now()
    guards.check_judge(actor, player)
    if kind == Kind.RENAME and player.is_guest:
        raise Problem(409, "guest", _("A guest does not choose their name."))
    # First, so that a rename which has been served is not brought back by a new one.
    _settle(player)
    given = {"kind": kind, "reason": reason, "given_by": actor, "case": _case(actor, player, case)}
    for same in player.sanctions.filter(**given, over_at=None, given_at__gt=now - DOUBLE_TAP):
        if seconds == (same.ends_at and (same.ends_at - same.given_at).total_seconds()):
            return same
    ends_at = None if seconds is None else now + timedelta(seconds=seconds)
    sanction = player.sanctions.create(
        **given, given_at=now, ends_at=ends_at, due_at=now + SECOND_LOOK
    )
    player.must_rename |= kind == Kind.RENAME
    _settle(player)
    _reach(player)
    audit.record(
        actor,
        f"sanction.{kind}",
        reason=reason,
        subject=player,
        target=str(sanction),
        seconds=seconds,
        case=case,
    )
    tell(sanction, "sanctioned")
    return sanction


@transaction.atomic
def lift(actor: Player, sanction_id: int, reason: str) -> Sanction:
    """An appeal that was waiting is granted with it."""
    sanction = judged(actor, sanction_id)
    if not sanction.in_force:
        raise Problem(409, "over", _("This sanction is already over."))
    withdraw(sanction)
    waiting = Appeal.objects.filter(sanction=sanction, granted=None)
    waiting.update(granted=True, answer=reason, decided_by=actor)
    audit.record(
        actor, "sanction.lift", reason=reason, subject=sanction.player, target=str(sanction)
    )
    tell(sanction, "lifted")
    return sanction


def judged(actor: Player, sanction_id: int) -> Sanction:
    """A sanction that the actor may judge, under its player's lock."""
    guards.require(actor)
    player = guards.locked(get_object_or_404(Sanction, pk=sanction_id).player_id)
    sanction = player.sanctions.get(pk=sanction_id)
    check_judge(actor, sanction)
    return sanction


def check_judge(actor: Player, sanction: Sanction) -> None:
    guards.check_case(actor, sanction.case)
    guards.check_judge(actor, sanction.player)


def withdraw(sanction: Sanction) -> None:
    sanction.lifted, sanction.due_at = True, None
    sanction.over_at = sanction.over_at or timezone.now()
    sanction.save()
    _settle(sanction.player)
    _reach(sanction.player)


def tell(sanction: Sanction, news: str, **details: Any) -> None:
    url = reverse("sanctions")
    notices.send(
        [sanction.player_id], f"moderation.{news}", url=url, sanction=sanction.kind, **details
    )


def sweep() -> None:
    """Mutes and bans end by the clock alone. This ends forced renames, and takes second looks."""
    due = Sanction.objects.filter(due_at__lte=timezone.now())
    for player_id in set(due.values_list("player", flat=True)[:MOST_A_SWEEP]):
        with transaction.atomic():
            for player in Player.objects.select_for_update(no_key=True).filter(pk=player_id):
                due.filter(player=player).update(due_at=F("ends_at"))
                _settle(player)
                _reach(player)


def _case(actor: Player, player: Player, case_id: int | None) -> Case | None:
    if case_id is None:
        return None
    case = Case.objects.filter(pk=case_id).first()
    guards.check_case(actor, case)
    if case is None or player.pk not in (case.subject_id, *case.others):
        raise Problem(400, "invalid", _("That case is not about this player."))
    return case


def _settle(player: Player) -> None:
    """Of sanctions that overlap, the one that ends last counts."""
    running = list(player.sanctions.filter(over_at=None))
    in_force = [each for each in running if each.in_force]
    ended = [each.pk for each in running if each not in in_force]
    player.sanctions.filter(pk__in=ended).update(over_at=timezone.now(), due_at=None)
    for kind, field in STANDING.items():
        ends = [each.ends_at or FOR_GOOD for each in in_force if each.kind == kind]
        setattr(player, field, max(ends, default=None))
    player.must_rename = any(each.kind == Kind.RENAME for each in in_force)
    player.save(update_fields=[*STANDING.values(), "must_rename"])


def _reach(player: Player) -> None:
    """Take the player out of all that their standing bars them from."""
    access.recheck(player.pk)
    if not player.is_unranked:
        return
    conduct.expel(player.pk)
    if player.is_banned or not Ticket.objects.filter(player=player).exclude(mode=RANKED.key):
        queues.evict(player.pk)
    else:
        upkeep.unlist(player.pk)
    seat = Seat.objects.filter(player=player, live=True)
    if player.is_banned or seat.filter(table__settings__stakes=True).exists():
        steering.remove(player.pk)
