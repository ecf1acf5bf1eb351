"""Who has a page open: one sorted set in Valkey, of players by when they were last seen.

It is only a hint, so while Valkey is down nobody is online and nothing fails.
"""

import time
from collections.abc import Collection, Iterable
from contextlib import suppress

import redis
from django.db.models import Q

from accounts import pokes
from social import people
from social.models import Friendship

KEY = "chaikhana:online"
# Two renewals, so that neither a late one nor a change of page shows a player as gone.
ONLINE_S = 45


def online(ids: Iterable[int]) -> set[int]:
    asked, since = list(ids), time.time() - ONLINE_S
    with suppress(redis.RedisError):
        seen = pokes.valkey().zmscore(KEY, list(map(str, asked))) if asked else []
        return {each for each, at in zip(asked, seen, strict=True) if at and at > since}
    return set()


def online_count() -> int:
    with suppress(redis.RedisError):
        return int(pokes.valkey().zcount(KEY, time.time() - ONLINE_S, "+inf"))
    return 0


def see(staying: Collection[int], arriving: Collection[int] = ()) -> None:
    """One write for any number of players. The friends of those who were away are poked."""
    back = set(arriving) - online(arriving)
    if everyone := dict.fromkeys(map(str, (*staying, *arriving)), time.time()):
        with suppress(redis.RedisError):
            pokes.valkey().zadd(KEY, everyone)
    if back:
        theirs = Friendship.objects.filter(Q(asker__in=back) | Q(asked__in=back), accepted=True)
        pairs = theirs.values_list("asker", "asked")
        people.changed(*online({each for pair in pairs for each in pair}))


def forget_the_absent() -> None:
    with suppress(redis.RedisError):
        pokes.valkey().zremrangebyscore(KEY, "-inf", time.time() - ONLINE_S)
