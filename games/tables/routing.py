from typing import Any

from django.urls import path

from games.tables.consumers import TableConsumer

sockets: list[Any] = [path("ws/tables/<slug:table_id>", TableConsumer.as_asgi())]
