from typing import Any

from django.urls import path

from accounts.frames import deaf
from games.rooms.live import RoomConsumer

room: Any = deaf(RoomConsumer.as_asgi())

sockets = [path("ws/rooms/<str:code>", room)]
