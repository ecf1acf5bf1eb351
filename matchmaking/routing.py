from typing import Any

from django.urls import path

from accounts.frames import deaf
from matchmaking.lobby import LobbyConsumer

consumer: Any = deaf(LobbyConsumer.as_asgi())
sockets: list[Any] = [path("ws/lobby", consumer)]
