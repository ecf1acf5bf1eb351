"""Where players come from. A request only notes it in memory; the rows are written in batches."""

import asyncio
import hashlib
import logging
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import lru_cache

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from accounts import limits

KEPT_FOR = timedelta(days=90)
DEVICE_COOKIE = "device"
DEVICE_BYTES = 16
# The same visit is written again no more often than this.
FRESH_S = 3600
WRITE_EVERY_S = 2
# The join and its lock leave out whoever has deleted their account since.
WRITE = """
    INSERT INTO accounts_visit (player_id, address, device, seen_at)
    SELECT player.id, address, device, now()
    FROM unnest(%s::bigint[], %s::text[], %s::text[]) AS noted (id, address, device)
    JOIN accounts_player player USING (id)
    FOR KEY SHARE OF player
    ON CONFLICT (player_id, address, device) DO UPDATE SET seen_at = excluded.seen_at
"""

logger = logging.getLogger(__name__)

_noted: deque[tuple[int, str, str]] = deque(maxlen=limits.MOST_REMEMBERED)


def note(request: HttpRequest, player_id: int) -> None:
    cookie = request.COOKIES.get(DEVICE_COOKIE, "")[: 2 * DEVICE_BYTES]
    _note_once(player_id, request.META.get("REMOTE_ADDR", ""), cookie, time.time() // FRESH_S)


@lru_cache(limits.MOST_REMEMBERED)
def _note_once(player_id: int, remote: str, cookie: str, hour: float) -> None:
    if limits.NEW_VISITS.allows(player_id):
        device = cookie and hashlib.sha256(cookie.encode()).hexdigest()[: 2 * DEVICE_BYTES]
        _noted.append((player_id, limits.household(remote), device))


def mark_device(request: HttpRequest) -> None:
    if DEVICE_COOKIE not in request.COOKIES:
        request.COOKIES[DEVICE_COOKIE] = secrets.token_hex(DEVICE_BYTES)


def hand_over_device(request: HttpRequest, response: HttpResponseBase) -> None:
    if device := request.COOKIES.get(DEVICE_COOKIE):
        response.set_cookie(
            DEVICE_COOKIE,
            device,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def write() -> None:
    # Sorted, so that two web processes lock rows in the same order.
    if rows := sorted({_noted.popleft() for _ in range(len(_noted))}):
        with connection.cursor() as cursor:
            cursor.execute(WRITE, [list(column) for column in zip(*rows, strict=True)])


@asynccontextmanager
async def recording() -> AsyncIterator[None]:
    task = asyncio.create_task(_keep_writing())
    try:
        yield
    finally:
        task.cancel()


async def _keep_writing() -> None:
    while True:
        await asyncio.sleep(WRITE_EVERY_S)
        try:
            if _noted:
                await database_sync_to_async(write)()
        except DatabaseError as error:
            logger.info("Some visits were not recorded: %s", type(error).__name__)
