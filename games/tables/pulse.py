"""When players could reach us. Each web node records its own, and clocks run only within all."""

import asyncio
import socket
import threading
import zlib
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from games.tables.models import Pulse, now_ms

# A longer silence from a web node is an outage.
GAP_MS = 1500
# By now the players of a silent node have noticed, and the proxy has led them to another.
GONE_MS = 20_000
# Longer than any clock or grace period.
FORGET_MS = 24 * 60 * 60 * 1000

# It outlives the process, so that a node which restarts is not waited for as if it were another.
NODE = zlib.crc32(f"{socket.gethostname()} {settings.DATA.path}".encode())

BEAT = f"""
    INSERT INTO tables_pulse AS pulse (id, since_ms, until_ms) VALUES (%(node)s, %(now)s, %(now)s)
    ON CONFLICT (id) DO UPDATE SET
        since_ms = CASE WHEN %(interrupted)s OR %(now)s - pulse.until_ms > {GAP_MS}
            THEN %(now)s ELSE pulse.since_ms END,
        until_ms = greatest(pulse.until_ms, %(now)s)
"""
LEAVE = f"UPDATE tables_pulse SET until_ms = %(now)s - {GONE_MS} WHERE id = %(node)s"

# Set when a player was failed, until a beat has recorded it. A full disk fails moves, not beats.
interrupted = threading.Event()


class Span(NamedTuple):
    """Every player could move at every moment from `since_ms` to `until_ms`, if that is later."""

    since_ms: int
    until_ms: int
    # When any node was last heard.
    heard_ms: int


def read() -> Span | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT since_ms, until_ms FROM tables_pulse")
        if not (nodes := cursor.fetchall()):
            return None
    heard = max(until for _, until in nodes)
    since = max(since if until + GONE_MS > heard else until + GONE_MS for since, until in nodes)
    return Span(since, min(until for _, until in nodes if until + GONE_MS > heard), heard)


def tidy() -> None:
    Pulse.objects.filter(until_ms__lt=now_ms() - FORGET_MS).delete()


async def check_proxy() -> None:
    """Raise OSError unless it answers. With the proxy down, a healthy node serves nobody."""
    if settings.PROXY_CHECK is None:
        return
    async with asyncio.timeout(GAP_MS / 1000):
        answer, request = await asyncio.open_connection(*settings.PROXY_CHECK)
        try:
            request.write(b"HEAD /livez HTTP/1.0\r\n\r\n")
            if not await answer.read(1):
                raise ConnectionResetError
        finally:
            request.close()
