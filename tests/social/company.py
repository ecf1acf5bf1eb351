"""Friends, browsers and news sockets for tests."""

import json
from contextlib import contextmanager

from django.test import Client
from websockets.sync.client import connect

from accounts import tokens
from social import friends
from tests.accounts.callers import call, new_players
from tests.support.server import PATIENCE


def friends_for(player, count):
    others = new_players(count)
    for other in others:
        friends.befriend(other, player)
        friends.befriend(player, other)
    return others


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def told(player):
    return [each["text"] for each in call("GET", "notices", player).json()["notices"]]


@contextmanager
def news(server, player, *topics):
    """Yields the socket, the topics that it was granted, and its pokes."""
    headers = {"Authorization": f"Bearer {tokens.issue(player)}"} if player else {}
    address = f"{server.url.replace('http', 'ws', 1)}/ws/news"
    with connect(address, additional_headers=headers) as socket:
        socket.send(json.dumps({"listen": topics}))
        heard = filter(None, (json.loads(socket.recv(PATIENCE)) for _ in range(10)))
        yield socket, next(heard)["listening"], (each["poked"] for each in heard)
