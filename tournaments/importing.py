"""Inviting the sides in a sheet: all of them or none."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from social import pace
from tournaments import eligibility, entering, sheets
from tournaments.locking import check_organiser, ruling, too_late
from tournaments.models import LONGEST_TEAM_NAME, MOST_SIDES, Entry, Event, Member
from tournaments.telling import tell

# A full event and as long a waiting list.
MOST_ROWS = 2 * MOST_SIDES
SHEETS = Limit(rate=2, burst=200)


def preview(event: Event, organiser: Player, data: bytes) -> dict[str, Any]:
    check_organiser(organiser, event)
    return _check(event, _read(event, organiser, data))[0]


def invite(event_id: str, organiser: Player, data: bytes, reason: str) -> dict[str, Any]:
    """Returns the preview, in which `imported` is false if any row has an error."""
    with ruling(event_id, organiser) as event:
        rows = _read(event, organiser, data)
        report, players = _check(event, rows)
        if report["errors"]:
            return report
        entries = Entry.objects.bulk_create(
            Entry(event=event, name=row.team if event.side_size > 1 else "") for row in rows
        )
        Member.objects.bulk_create(
            Member(event=event, entry=entry, party=entry.pk, player=players[name])
            for entry, row in zip(entries, rows, strict=True)
            for name in row.players
        )
        tell(event, event.members.filter(entry__in=entries), "invited", expires_at=event.closes_at)
        audit.record(organiser, "event.import", reason=reason, target=event.topic, sides=len(rows))
        return report | {"imported": True}


def _read(event: Event, organiser: Player, data: bytes) -> list[sheets.Row]:
    if not event.is_ahead or timezone.now() >= event.closes_at:
        raise too_late()
    pace.charge(SHEETS, organiser.pk, _("Too many sheets. Try again in a minute."))
    rows = sheets.read(data, event.side_size)
    if not 0 < len(rows) <= MOST_ROWS:
        message = _("A sheet has from 1 to %(most)d rows under its headings.")
        raise sheets.unreadable(message % {"most": MOST_ROWS})
    return rows


def _check(event: Event, rows: list[sheets.Row]) -> tuple[dict[str, Any], dict[str, Player]]:
    """The report, and the players by their names as typed."""
    keys = {name: eligibility.key_of(name) for row in rows for name in row.players}
    found = {player.key: player for player in Player.objects.filter(key__in=keys.values())}
    players = {name: found[key] for name, key in keys.items() if key in found}
    invited = event.members.filter(player__in=found.values())
    barred = {
        player: _("%(name)s has an invitation already.") % {"name": name}
        for player, name in invited.values_list("player", "player__name")
    }
    objections = eligibility.objections(event, found.values())
    barred |= {player: problem.message for player, problem in objections.items()}
    first_rows: dict[int, int] = {}
    lines = [
        {
            "row": row.number,
            "team": row.team[: 2 * LONGEST_TEAM_NAME],
            "players": [players[name].name if name in players else name for name in row.players],
            "errors": list(_errors(event, row, players, barred, first_rows)),
        }
        for row in rows
    ]
    errors = sum(bool(line["errors"]) for line in lines)
    return {"rows": lines, "errors": errors, "imported": False}, players


def _errors(
    event: Event,
    row: sheets.Row,
    players: Mapping[str, Player],
    barred: Mapping[int, str],
    first_rows: dict[int, int],
) -> Iterator[str]:
    if row.is_ragged:
        yield _("This row has more cells than there are headings.")
    if not row.players:
        yield _("This row names no player.")
    if len(row.team) > LONGEST_TEAM_NAME and event.side_size > 1:
        yield _("A team's name has at most %(most)d characters.") % {"most": LONGEST_TEAM_NAME}
    try:
        entering.check_party(event, [players[name] for name in row.players if name in players])
    except Problem as problem:
        yield problem.message
    for name in row.players:
        if (player := players.get(name)) is None:
            yield eligibility.unknown(name).message
        elif (first := first_rows.setdefault(player.pk, row.number)) != row.number:
            yield _("%(name)s is also in row %(row)d.") % {"name": player.name, "row": first}
        elif player.pk in barred:
            yield barred[player.pk]
