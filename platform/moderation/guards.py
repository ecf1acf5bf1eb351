"""What is checked before an act of staff, whether it comes from the desk or from the API."""

from collections.abc import Iterable

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player, Role
from accounts.staff import acts_as
from games.tables.models import Seat
from moderation.models import Case


class OwnCase(Problem):
    def __init__(self) -> None:
        message = _("You have a part in this, so another member of staff must deal with it.")
        super().__init__(403, "own_case", message)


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


def has_stake_in(actor: Player, player: Player) -> bool:
    """It is themselves, a player at their table, or the subject of an open case of theirs."""
    their_table = Seat.objects.filter(player=player, live=True).values("table")
    return (
        actor == player
        or Seat.objects.filter(player=actor, table__in=their_table).exists()
        or Case.objects.filter(
            subject=player, closed_at=None, parties__contains=[actor.pk]
        ).exists()
    )


def over(actor: Player, player: Player) -> None:
    """Refuse, unless the actor may judge this player."""
    if has_stake_in(actor, player):
        raise OwnCase
    if player.roles and not acts_as(actor, Role.ADMINISTRATOR):
        raise Problem(403, "permission_denied", _("Only an administrator can judge staff."))
