"""The host's commands. Each says how things should end up, so sending it twice is harmless."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.limits import NEW_TABLES
from accounts.models import Player
from games.rooms.models import Hosted, Room
from games.rooms.services import changing, check_between_matches, free_seats
from games.rooms.terms import Terms
from games.tables.models import ROOM
from games.tables.seating import AlreadySeated, live_table, start_table
from social import pace


@contextmanager
def _commanded(code: str, host: Player) -> Iterator[Room]:
    with changing(code) as room:
        if not room.occupants.filter(player=host, hosting=True).update(seen_at=timezone.now()):
            raise Problem(403, "not_host", _("Only the room's host can do that."))
        yield room


@contextmanager
def _rearranged(code: str, host: Player) -> Iterator[Room]:
    with _commanded(code, host) as room:
        check_between_matches(room)
        yield room


def change_terms(code: str, host: Player, terms: Terms) -> None:
    """With fewer seats, those left standing take the free ones; bots give way to people."""
    with _rearranged(code, host) as room:
        people = room.occupants.filter(bot="").count()
        if people > terms.seats:
            message = _("`seats`: %(people)d people are in the room, too many for %(seats)d seats.")
            raise Problem(409, "too_few_seats", message % {"people": people, "seats": terms.seats})
        room.rules, room.seats, room.options, room.clock, room.hints = terms
        for spare in room.occupants.exclude(bot="").order_by("seat")[terms.seats - people :]:
            spare.delete()
        standing = room.occupants.filter(seat__gte=terms.seats).order_by("seat")
        for occupant, seat in zip(standing, free_seats(room), strict=False):
            occupant.seat = seat
            occupant.save(update_fields=["seat"])


def move(code: str, host: Player, occupant: int, seat: int) -> None:
    """Whoever was in that seat takes the one that is given up."""
    with _rearranged(code, host) as room:
        _check_seat(room, seat)
        mover = room.occupants.filter(pk=occupant).first()
        if mover is None:
            raise Problem(404, "no_such_occupant", _("That player is no longer in the room."))
        room.occupants.filter(seat=seat).update(seat=mover.seat)
        room.occupants.filter(pk=mover.pk).update(seat=seat)


def seat_bot(code: str, host: Player, seat: int, level: str) -> None:
    with _rearranged(code, host) as room:
        _check_seat(room, seat)
        if room.occupants.filter(seat=seat, bot="").exists():
            raise Problem(409, "seat_taken", _("Someone is sitting there."))
        room.occupants.update_or_create(seat=seat, defaults={"bot": level})


def remove(code: str, host: Player, occupant: int) -> None:
    """A person who is removed cannot come back."""
    with _rearranged(code, host) as room:
        if leaver := room.occupants.filter(pk=occupant).first():
            if leaver.hosting:
                raise Problem(409, "is_host", _("The host cannot be removed. Leave instead."))
            if leaver.player_id:
                room.removed.add(leaver.player_id)
            leaver.delete()


def start(code: str, host: Player, bots: str | None = None) -> str:
    """Returns the room's live table. Bots that fill seats stay in them for the rematch."""
    with _commanded(code, host) as room:
        if room.live_table:
            return room.live_table.id
        for seat in free_seats(room):
            if not bots:
                message = _("Some seats are empty. Wait for players, or fill them with `bots`.")
                raise Problem(409, "empty_seats", message)
            room.occupants.create(seat=seat, bot=bots)
        occupants = room.occupants.select_related("player").order_by("seat")
        players = [each.player or each.bot for each in occupants]
        if barred := [each.name for each in players if isinstance(each, Player) and each.is_banned]:
            message = _("Not allowed to play now: %(names)s. Remove them to start.")
            raise Problem(409, "barred", message % {"names": ", ".join(barred)})
        pace.charge(NEW_TABLES, host.pk)
        try:
            room.table = start_table(
                mode=ROOM,
                rules=room.rules,
                players=players,
                options=room.options,
                clock=room.clock,
                hints=room.hints,
            )
        except AlreadySeated:
            busy = [each.name for each in players if isinstance(each, Player) and live_table(each)]
            message = _("Still at another table: %(names)s.")
            names = ", ".join(busy or [_("a player")])
            raise Problem(409, "seated", message % {"names": names}) from None
        Hosted.objects.create(table=room.table, room=room)
        return room.table.id


def _check_seat(room: Room, seat: int) -> None:
    if seat >= room.seats:
        raise Problem(400, "invalid", _("seat: The seats are 0 to %d.") % (room.seats - 1))
