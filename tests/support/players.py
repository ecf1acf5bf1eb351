"""Programs that play on a running server, as docs/api.md tells them to."""

import json
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from accounts import tokens
from accounts.models import Player
from games.bots import decide
from games.rules import find
from games.tables.seating import start_table
from tests.support.playouts import secret
from tests.support.views import patched

PATIENCE = 60
SLOW_CLOCK = {"draw": 300, "throw": 300}
LONG_MS = 300_000


def bots_move(view):
    return decide(find(view["rules"], len(view["players"]), view["options"]), view)


class ApiPlayer:
    def __init__(self, url, token, table=None):
        self.url, self.table = url, table
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{url}/api/v1/", headers=self.headers, timeout=PATIENCE, verify=False
        )

    def get(self, call=""):
        return self.http.get(f"tables/{self.table}/{call}".rstrip("/"))

    def post(self, call, **body):
        return self.http.post(f"tables/{self.table}/{call}", json=body)

    def view(self):
        return self.get().raise_for_status().json()

    def move(self, move, seq=None, **more):
        return self.post("moves", seq=self.view()["seq"] if seq is None else seq, move=move, **more)

    def play_turn(self):
        """Play as the bot would for as long as it is this seat's turn. Returns the last view."""
        while (view := self.view())["turn"] == view["seat"]:
            answer = self.move(bots_move(view), view["seq"])
            assert answer.status_code in (200, 409), answer.text
        return view

    @contextmanager
    def socket(self):
        address = f"{self.url.replace('http', 'ws', 1)}/ws/tables/{self.table}"
        with connect(address, additional_headers=self.headers, max_queue=None) as connection:
            yield Socket(connection)


class Socket:
    """Keeps `view` current from the events that it reads, and every message in `heard`."""

    def __init__(self, connection):
        self.connection, self.view, self.heard = connection, None, []
        self.until(lambda message: message.get("type") == "beat")

    def send(self, **command):
        self.connection.send(json.dumps(command))

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.connection.recv(deadline - time.monotonic()))
            self.heard.append(message)
            if "type" not in message:
                self.view = patched(self.view, message)
            elif message["type"] == "view":
                self.view = {key: value for key, value in message.items() if key != "type"}
            if wanted(message):
                return message

    def answer(self):
        """The next message that answers a command."""
        return self.until(lambda m: m.get("ok") or m.get("type") not in (None, "beat"))

    def move(self, move, seq=None, **more):
        self.send(seq=self.view["seq"] if seq is None else seq, move=move, **more)
        return self.answer()


def seat(server, people=4, bots=0, *, rules="quick", clock=SLOW_CLOCK, dealt=True, **settings):
    """New guests at a new table, with bots in the last seats. It needs the `server_db` fixture.

    The deal is the same in every run, since it waits for each guest's fixed bytes.
    """
    settings = {"secret": secret(0)} | ({"gather_ms": LONG_MS} if dealt else {}) | settings
    guests = [Player.objects.create_guest() for _ in range(people)]
    table = start_table(
        mode="quick", rules=rules, players=[*guests, *["regular"] * bots], clock=clock, **settings
    )
    players = [ApiPlayer(server.url, tokens.issue(guest), table.id) for guest in guests]
    if dealt:
        for player in players:
            player.post("entropy", entropy="00")
        play_until(players[:1], lambda view: view["phase"] != "dealing", moving=False)
    return players


def play_until(players, done=lambda view: view["over"], *, moving=True, seconds=300):
    """Play every one of these seats until a view is `done`, and return that view."""
    deadline = time.monotonic() + seconds
    while True:
        for player in players:
            view = player.play_turn() if moving else player.view()
            if done(view):
                return view
            if view["turn"] is None or len(players) == 1:
                time.sleep(0.05)
        assert time.monotonic() < deadline, f"the table is still at {view}"
