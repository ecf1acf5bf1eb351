"""Who may play in an event."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts import names
from accounts.api import Problem
from accounts.models import Player
from accounts.text import plain
from matchmaking import ladder
from tournaments.models import Event

LONGEST_QUOTE = 40


def key_of(typed: str) -> str:
    return names.fold(plain(typed))


def unknown(typed: str) -> Problem:
    message = _("There is no player called %(name)s.") % {"name": plain(typed)[:LONGEST_QUOTE]}
    return Problem(400, "no_such_player", message)


def named(typed: str) -> Player:
    if player := Player.objects.filter(key=key_of(typed)).first():
        return player
    raise unknown(typed)


def objections(event: Event, players: Collection[Player]) -> dict[int, Problem]:
    """For each of these who may not join a side, why. A player in placement has 0 points."""
    standings = ladder.standings_of([each.pk for each in players])
    points = {player: standing.shown_points or 0 for player, standing in standings.items()}
    entered = event.members.filter(player__in=players, accepted=True)
    taken = set(entered.values_list("player", flat=True))
    found = {each.pk: _objection(event, each, points[each.pk], taken) for each in players}
    return {player: problem for player, problem in found.items() if problem}


def check(event: Event, *players: Player) -> None:
    for problem in objections(event, players).values():
        raise problem


def _objection(event: Event, player: Player, points: int, taken: set[int]) -> Problem | None:
    who = {"name": player.name}
    if player.is_guest:
        return Problem(403, "guest", _("%(name)s is a guest, and must sign up first.") % who)
    if player.is_program or player.is_unranked:
        return Problem(403, "barred", _("%(name)s cannot play in tournaments.") % who)
    if player.pk in taken:
        return Problem(409, "entered", _("%(name)s has already entered this event.") % who)
    too_high = event.max_points is not None and points > event.max_points
    if too_high or points < (event.min_points or 0):
        return Problem(403, "rank", _("%(name)s is outside this event's rank limits.") % who)
    return None
