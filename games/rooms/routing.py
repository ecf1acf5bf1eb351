from typing import Any

from django.urls import path

from games.rooms.live import RoomConsumer

room: Any = RoomConsumer.as_asgi()

sockets = [path("ws/rooms/<str:code>", room)]
