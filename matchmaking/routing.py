from typing import Any

from django.urls import path

from matchmaking.lobby import LobbyConsumer

sockets: list[Any] = [path("ws/lobby", LobbyConsumer.as_asgi())]
