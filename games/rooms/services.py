"""Opening a room, coming in and leaving."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.models import Player
from games.rooms.door import no_such_room
from games.rooms.models import Hosted, Invitation, Occupant, Room
from games.rooms.presence import hand_over
from games.rooms.terms import Terms
from games.tables.seating import live_table
from social import notices

INVITATION_NOTICE = "rooms.invitation"


def room_of_table(table_id: str) -> str | None:
    """The code of the room that started this table, until that room expires."""
    return Hosted.objects.filter(table=table_id).values_list("room", flat=True).first()


@contextmanager
def changing(code: str) -> Iterator[Room]:
    """The room, locked. It is saved with a new revision, which tells the sockets to look."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).filter(code=code).first()
        if room is None:
            raise no_such_room()
        yield room
        room.revision += 1
        room.save()


def free_seats(room: Room) -> list[int]:
    taken = set(room.occupants.values_list("seat", flat=True))
    return [seat for seat in range(room.seats) if seat not in taken]


def check_between_matches(room: Room) -> None:
    if room.live_table:
        raise Problem(409, "in_play", _("A match is being played in this room."))


def check_welcome(room: Room, player: Player | None) -> None:
    """Raises what would keep this newcomer out; None is a visitor."""
    if player and room.removed.contains(player):
        raise Problem(403, "removed", _("The host has removed you from this room."))
    check_between_matches(room)
    if not free_seats(room):
        raise Problem(409, "room_full", _("This room is full."))
    if player and live_table(player):
        raise Problem(409, "seated", _("You are at another table. Finish that match, or quit it."))


@transaction.atomic
def open_room(host: Player, terms: Terms) -> str:
    room = Room.objects.create(**terms._asdict())
    room.occupants.create(seat=0, player=host, hosting=True)
    return room.code


def join(code: str, player: Player) -> int:
    """Returns the player's seat."""
    with changing(code) as room:
        occupant = room.occupants.filter(player=player).first()
        if occupant is None:
            check_welcome(room, player)
            hosting = not room.occupants.filter(hosting=True).exists()
            occupant = Occupant(room=room, seat=free_seats(room)[0], player=player, hosting=hosting)
            forget_invitation(code, player)
        occupant.seen_at = timezone.now()
        occupant.save()
        return occupant.seat


def forget_invitation(code: str, player: Player) -> None:
    if Invitation.objects.filter(room=code, player=player).delete()[0]:
        notices.withdraw(INVITATION_NOTICE, [player.pk], url=reverse("room", args=[code]))


def leave(code: str, player: Player) -> None:
    with changing(code) as room:
        room.occupants.filter(player=player).delete()
        if not room.occupants.filter(hosting=True).exists():
            hand_over(room)
