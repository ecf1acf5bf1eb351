"""Rate limits. They live in each process's memory, so no outage can stop a call here."""

import ipaddress
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView

MOST_REMEMBERED = 20_000
IPV6_HOUSEHOLD_BITS = 64


class Bucket:
    """Allows `burst` at once and `rate` a second. Racing threads may slip one more through."""

    __slots__ = ("burst", "filled_at", "left", "rate")

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self.left: float = burst
        self.filled_at = monotonic()

    def take(self) -> bool:
        now = monotonic()
        left = min(self.burst, self.left + (now - self.filled_at) * self.rate)
        allowed = left >= 1
        self.left, self.filled_at = left - allowed, now
        return allowed


class Limit:
    """A bucket for each of the most recent callers."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate = rate
        self.bucket = lru_cache(MOST_REMEMBERED)(lambda caller: Bucket(rate, burst))

    def allows(self, caller: int | str) -> bool:
        return self.bucket(caller).take()


CALLS = Limit(rate=200, burst=400)
# By address and never by name, so that guessing at a password cannot lock its owner out.
# A café or a carrier puts a hundred players behind one address.
NEW_GUESTS = Limit(rate=5, burst=1000)
SIGN_UPS = Limit(rate=2, burst=1000)
SIGN_INS = Limit(rate=2, burst=1000)


def address(request: HttpRequest) -> str:
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.IPv6Address(text)
    except ValueError:
        return text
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
