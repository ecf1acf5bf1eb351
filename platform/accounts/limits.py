"""Rate limits. They live in each process's memory, so no outage can stop a call here."""

import ipaddress
from collections.abc import Mapping
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView

MOST_REMEMBERED = 20_000
IPV6_HOUSEHOLD_BITS = 64
# A proxy may forward any text as an address.
LONGEST_ADDRESS = 64


class Bucket:
    """Allows `burst` at once and `rate` a second. Racing threads may slip one more through."""

    __slots__ = ("burst", "filled_at", "left", "rate")

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self.left: float = burst
        self.filled_at = monotonic()

    def take(self, cost: int = 1) -> bool:
        now = monotonic()
        left = min(self.burst, self.left + (now - self.filled_at) * self.rate)
        allowed = left >= cost
        self.left, self.filled_at = left - allowed * cost, now
        return allowed


class Limit:
    """A bucket for each of the most recent callers."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate = rate
        self.bucket = lru_cache(MOST_REMEMBERED)(lambda caller: Bucket(rate, burst))

    def allows(self, caller: int | str) -> bool:
        return self.bucket(caller).take()

    def give_back(self, caller: int | str) -> None:
        """For a try that turned out not to count."""
        self.bucket(caller).left += 1


CALLS = Limit(rate=200, burst=400)
# By player; and by address, for visitors and for the pages that are open to the banned.
PLAYERS_PAGES, OTHER_PAGES = Limit(rate=20, burst=1000), Limit(rate=100, burst=3000)
# By address and never by name, so that guessing at a password cannot lock its owner out.
# A café or a carrier puts a hundred players behind one address.
NEW_GUESTS = Limit(rate=5, burst=1000)
SIGN_UPS = Limit(rate=2, burst=1000)
SIGN_INS = Limit(rate=2, burst=1000)
MAIL_REQUESTS = Limit(rate=1 / 10, burst=200)
# By recipient.
MAILS = Limit(rate=1 / 600, burst=5)
# By player.
WRONG_CODES = Limit(rate=1 / 300, burst=10)
# Each leaves work for the chores, however soon it is quit.
NEW_TABLES = Limit(rate=1 / 10, burst=200)
NEW_VISITS = Limit(rate=1 / 60, burst=30)
# Sockets opened and held: by player, and for visitors by address. A page holds up to three.
PLAYERS_SOCKETS, MOST_SOCKETS_A_PLAYER = Limit(rate=10, burst=200), 32
VISITORS_SOCKETS, MOST_VISITORS_SOCKETS = Limit(rate=20, burst=1000), 500
# Over all of a caller's sockets, well above what each kind allows. A long frame counts as several.
FRAMES, BYTES_A_FRAME = Limit(rate=400, burst=4000), 4096


def address(request: HttpRequest) -> str:
    return household(request.META.get("REMOTE_ADDR", ""))


def address_of(scope: Mapping[str, Any]) -> str:
    return household((scope.get("client") or [""])[0])


def household(text: str) -> str:
    try:
        ip = ipaddress.IPv6Address(text)
    except ValueError:
        return text[:LONGEST_ADDRESS]
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), IPV6_HOUSEHOLD_BITS), False))


class CallThrottle(BaseThrottle):
    limit = CALLS

    def caller(self, request: Request) -> int | str:
        return request.user.pk or address(request)

    def allow_request(self, request: Request, view: "APIView") -> bool:
        return self.limit.allows(self.caller(request))

    def wait(self) -> float:
        return 1 / self.limit.rate


def by_address(chosen: Limit) -> type[BaseThrottle]:
    class AddressThrottle(CallThrottle):
        limit = chosen

        def caller(self, request: Request) -> str:
            return address(request)

    return AddressThrottle
