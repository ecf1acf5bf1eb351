"""Players who move as soon as they can, and who wait and retry as the browser does."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from accounts import tokens
from games.tables.models import now_ms
from tests.support.players import bots_move
from tests.support.views import patched

PATIENCE_S = 8
FIRST_RETRY_S, LONGEST_RETRY_S = 0.25, 2
POLL_S, LOOK_S = 0.15, 0.5
# The network, the proxy or the server is down: status 0, as in the browser, or one of these.
DOWN = (0, 502, 503, 504)


class Ack(NamedTuple):
    table: str
    seat: int
    seq: int
    move: str
    at_ms: int


@dataclass
class Diary:
    """What all the players saw."""

    acks: list[Ack] = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    surprises: list[str] = field(default_factory=list)
    # From the loss of a socket to the next view.
    reconnects_s: list[float] = field(default_factory=list)


class Client:
    def __init__(self, player, by_socket, diary):
        self._headers = {"Authorization": f"Bearer {tokens.issue(player)}"}
        self._by_socket, self._diary = by_socket, diary
        self._random = random.Random(player.pk)

    def reach(self, url, tls):
        """Use what it returns in an `async with`."""
        self._url, self._tls = url, tls
        self._http = httpx.AsyncClient(
            base_url=f"{url}/api/v1/",
            headers=self._headers,
            verify=tls,
            timeout=PATIENCE_S,
            trust_env=False,
        )
        return self._http

    async def call(self, method, path, *, may=(), **body):
        """Sent until it is answered. Returns the body, or None for a refusal."""
        waits = self._waits()
        while True:
            status = 0
            with suppress(httpx.TransportError, OSError):
                answer = await self._http.request(method, path, json=body or None)
                status = answer.status_code
            if 0 < status < 300:
                return answer.json() if answer.content else {}
            if status not in (*DOWN, *may):
                self._diary.surprises.append(f"{method} {path}: {status} {answer.text[:200]}")
            if 400 <= status < 500:
                return None
            self._diary.counts[f"calls sent again after {status or 'no answer'}"] += 1
            await asyncio.sleep(next(waits))

    async def attend(self, closing, *, ranked):
        """Play at every table that it is given, until `closing` finds it at none."""
        while True:
            if last := closing.is_set():
                await self.call("DELETE", "queue")
            me = await self.call("GET", "me")
            if me["table"]:
                await self.play(me["table"])
            elif last:
                return
            else:
                if ranked and not me["queue"]:
                    await self.call("POST", "queue", mode="ranked", may=[409])
                await asyncio.sleep(LOOK_S)

    async def play(self, table):
        await self.call("POST", f"tables/{table}/entropy", entropy="00", may=[409, 422])
        await (self._by_sockets if self._by_socket else self._by_calls)(table)

    async def leave(self):
        await self.call("DELETE", "queue")
        if table := (await self.call("GET", "me"))["table"]:
            await self.call("POST", f"tables/{table}/quit")

    async def _by_calls(self, table):
        while not (view := await self.call("GET", f"tables/{table}"))["over"]:
            if view["turn"] != view["seat"]:
                await asyncio.sleep(POLL_S)
                continue
            move = {"seq": view["seq"], "move": bots_move(view)}
            if await self.call("POST", f"tables/{table}/moves", **move, may=[409]):
                self._diary.acks.append(Ack(table, view["seat"], **move, at_ms=now_ms()))

    async def _by_sockets(self, table):
        address = f"{self._url.replace('https', 'wss')}/ws/tables/{table}"
        options = {"ssl": self._tls, "proxy": None, "ping_interval": None, "close_timeout": 0}
        waits, lost_ms = self._waits(), None
        while True:
            with suppress(WebSocketException, OSError):
                async with connect(
                    address, additional_headers=self._headers, open_timeout=PATIENCE_S, **options
                ) as socket:
                    view = await _hear(socket)
                    if lost_ms:
                        self._diary.reconnects_s.append((now_ms() - lost_ms) / 1000)
                    waits, lost_ms = self._waits(), None
                    return await self._follow(socket, view)
            lost_ms = lost_ms or now_ms()
            await asyncio.sleep(next(waits))

    async def _follow(self, socket, view):
        move = None
        while not view["over"]:
            if view["turn"] == view["seat"] and not move:
                move = {"seq": view["seq"], "move": bots_move(view)}
                await socket.send(json.dumps(move))
            message = await _hear(socket)
            kind = message.get("type")
            if message.get("ok"):
                self._diary.acks.append(Ack(view["table"], view["seat"], **move, at_ms=now_ms()))
                move = None
            if kind == "view":
                view = message
            elif kind == "error" and message["code"] == "stale":
                view, move = await _hear(socket), None
            elif kind == "error":
                self._diary.surprises.append(f"{view['table']}: {message}")
                raise ConnectionAbortedError
            elif kind is None and message["seq"] == view["seq"] + 1:
                view = patched(view, message)
            elif message["seq"] > view["seq"]:
                # It has missed something, and a new socket opens with the whole view.
                self._diary.counts["gaps"] += 1
                raise ConnectionAbortedError

    def _waits(self):
        wait = FIRST_RETRY_S
        while True:
            yield wait * self._random.uniform(0.5, 1)
            wait = min(2 * wait, LONGEST_RETRY_S)


async def _hear(socket):
    async with asyncio.timeout(PATIENCE_S):
        return json.loads(await socket.recv())
