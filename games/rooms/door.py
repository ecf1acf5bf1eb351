"""Finding a room by its code, and the limits that keep codes from being guessed."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.limits import Bucket, Limit, address
from games.rooms import codes
from games.rooms.models import Occupant, Room
from social import barriers
from social.pace import TooFast

# The address's limit is what stops guessing. The caller's is tighter, so that one person runs
# out long before their café does.
MISSES = (Limit(rate=0.1, burst=20), Limit(rate=0.5, burst=100))
NEW_ROOMS = (Limit(rate=0.1, burst=100), Limit(rate=0.5, burst=1000))


def no_such_room() -> Problem:
    return Problem(404, "no_such_room", _("No room has that code. It may have expired."))


def find(request: HttpRequest, typed: str) -> str:
    """The room's code. Past the limit a right code is refused too, or it would stand out."""
    if (code := codes.parse(typed)) is None:
        message = _("A room's code has %d letters and digits.") % codes.LENGTH
        raise Problem(404, "no_such_room", message)
    if request.user.pk and Occupant.objects.filter(room=code, player=request.user.pk).exists():
        return code
    charged = _charge(request, MISSES, _("Too many wrong codes. Try again in a few seconds."))
    if not _open_to(request.user.pk).filter(code=code).exists():
        raise no_such_room()
    _refund(charged)
    return code


def allow_new_room(request: HttpRequest) -> None:
    _charge(request, NEW_ROOMS, _("Too many new rooms. Try again in a few seconds."))


def _open_to(player_id: int | None) -> QuerySet[Room]:
    """To someone whom its host has blocked, a room is as if it had expired."""
    if player_id is None:
        return Room.objects.all()
    hosts = Occupant.objects.filter(room=OuterRef("pk"), hosting=True)
    return Room.objects.exclude(Exists(hosts.filter(player__in=barriers.blockers_of(player_id))))


def _charge(request: HttpRequest, limits: tuple[Limit, Limit], refusal: str) -> list[Bucket]:
    place = address(request)
    # A visitor's browser is known by its CSRF cookie; those that send none count as one.
    caller = request.user.pk or hash((place, request.COOKIES.get(settings.CSRF_COOKIE_NAME)))
    buckets = [limits[0].bucket(caller), limits[1].bucket(place)]
    for taken, bucket in enumerate(buckets):
        if not bucket.take():
            _refund(buckets[:taken])
            raise TooFast(refusal, bucket.rate)
    return buckets


def _refund(buckets: Sequence[Bucket]) -> None:
    for bucket in buckets:
        bucket.left += 1
