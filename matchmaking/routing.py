from typing import Any

from django.urls import path

from matchmaking.lobby import LobbyConsumer

consumer: Any = LobbyConsumer.as_asgi()
sockets: list[Any] = [path("ws/lobby", consumer)]
