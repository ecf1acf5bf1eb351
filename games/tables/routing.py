from typing import Any

from django.urls import path

from games.tables.consumers import TableConsumer

table: Any = TableConsumer.as_asgi()

sockets = [path("ws/tables/<slug:table_id>", table)]
