"""What is checked before an act of staff, whether it comes from the desk or from the API."""

from collections.abc import Callable, Iterable
from itertools import chain

from django.db.models import Q
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player, Role
from accounts.staff import acts_as
from games.tables.models import Seat, Table
from moderation.models import Case


class OwnCase(Problem):
    def __init__(self) -> None:
        message = _("You have a part in this, so another member of staff must deal with it.")
        super().__init__(403, "own_case", message)


def is_staff(user: object) -> bool:
    return any(acts_as(user, role) for role in Role)


def require(actor: Player, role: Role = Role.MODERATOR) -> None:
    if not acts_as(actor, role):
        raise Problem(403, "permission_denied", _("Your role does not allow that."))


def locked(player_id: int) -> Player:
    """A player's cases and sanctions change only under this lock."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        raise Http404
    return player


def seated_at(tables: Iterable[str]) -> set[int]:
    seats = Seat.objects.filter(table__in=list(tables), player__isnull=False)
    return set(seats.values_list("player", flat=True))


def check_judge(actor: Player, player: Player) -> None:
    """Not themselves, a player at their table, or one accused in an open case of their own."""
    their_table = Seat.objects.filter(player=player, live=True).values("table")
    accused = Case.objects.filter(Q(subject=player) | Q(others__contains=[player.pk]))
    if (
        actor == player
        or Seat.objects.filter(player=actor, table__in=their_table).exists()
        or accused.filter(closed_at=None, parties__contains=[actor.pk]).exists()
    ):
        raise OwnCase
    check_seniority(actor, player)


def check_seniority(actor: Player, player: Player) -> None:
    if player.roles and not acts_as(actor, Role.ADMINISTRATOR):
        raise Problem(403, "permission_denied", _("Only an administrator can judge staff."))


def check_case(actor: Player, case: Case | None) -> None:
    if case and actor.pk in case.parties:
        raise OwnCase


def check_table(actor: Player, table_id: str) -> None:
    if not Table.objects.filter(pk=table_id).exists():
        raise Http404
    if own_tables(actor, [table_id]):
        raise OwnCase


def own_tables(actor: Player, tables: list[str]) -> set[str]:
    """Of these, the ones that they sat at, with their twins, and those in their open cases."""
    seats = Seat.objects.filter(player=actor)
    seats = seats.filter(Q(table__in=tables) | Q(table__twin__in=tables))
    cases = Case.objects.filter(closed_at=None, parties__contains=[actor.pk])
    own = chain(*seats.values_list("table", "table__twin"), *cases.values_list("tables", flat=True))
    return set(tables).intersection(own)


def objection(check: Callable[..., None], *about: object) -> str:
    """Why a check refuses, for a page to say in place of its form. Empty if it does not."""
    try:
        check(*about)
    except Problem as problem:
        return problem.message
    return ""
