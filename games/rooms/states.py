"""A room as everyone in it sees it."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.rooms import presence, summary
from games.rooms.door import no_such_room
from games.rooms.models import Occupant, Room
from games.tables.models import Seat


class State(NamedTuple):
    room: Room
    seated: list[Occupant]
    playing: Collection[object]

    def occupant(self, player: int | None) -> Occupant | None:
        return next((each for each in self.seated if player and each.player_id == player), None)

    def shown_to(self, player: int | None) -> dict[str, Any]:
        """In the active language."""
        own = self.occupant(player)
        return {**_shared(*self), "seat": own.seat if own else None}


def load(codes: Collection[str]) -> dict[str, State]:
    """At most three queries, for any number of rooms."""
    rooms = Room.objects.filter(code__in=codes).select_related("table").defer("table__record")
    tables = [room.table_id for room in rooms if room.live_table]
    playing = set(Seat.objects.filter(table__in=tables, live=True).values_list("table", "player"))
    seated: defaultdict[str, list[Occupant]] = defaultdict(list)
    for occupant in Occupant.objects.filter(room__in=codes).select_related("player"):
        seated[occupant.room_id].append(occupant)
    return {room.code: State(room, seated[room.code], playing) for room in rooms}


def look(code: str, player: int | None) -> dict[str, Any]:
    """Looking counts as being there."""
    if player:
        presence.see(Occupant.objects.filter(room=code, player=player).values_list("pk", flat=True))
    if state := load([code]).get(code):
        return state.shown_to(player)
    raise no_such_room()


def _shared(room: Room, occupants: list[Occupant], playing: Collection[object]) -> dict[str, Any]:
    terms, table = room.terms, room.live_table
    by_seat = {
        each.seat: {
            "id": each.pk,
            "name": each.player.name if each.player else _("Bot"),
            "bot": each.bot or None,
            "program": bool(each.player and each.player.is_program),
            "host": each.hosting,
            "present": bool(each.bot) or presence.is_present(each),
            "playing": not each.bot and (room.table_id, each.player_id) in playing,
        }
        for each in occupants
    }
    game = terms.game
    return {
        "code": room.code,
        "revision": room.revision,
        **terms._asdict(),
        "clock": terms.clock or None,
        "title": _(game.title),
        "summary": summary.sentences(terms),
        "rules_url": summary.rules_url(terms),
        "sides": game.sides,
        "occupants": [by_seat.get(seat) for seat in range(room.seats)],
        "table": table.id if table else None,
        "commitment": table.commitment if table else None,
        "played": room.table_id is not None,
    }
