"""What the web process serves: Django on a few threads, and the sockets on its event loop."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
django_application: Any = get_wsgi_application()

from accounts import pokes, visits  # noqa: E402
from accounts.sockets import Authenticated  # noqa: E402
from chaikhana import memory  # noqa: E402
from chaikhana.admission import Admission  # noqa: E402
from chaikhana.bodies import Receive, Send, WholeBodies  # noqa: E402
from chaikhana.shares import Shares  # noqa: E402
from games.rooms import routing as rooms  # noqa: E402
from games.tables import hub  # noqa: E402
from games.tables import routing as tables  # noqa: E402
from matchmaking import routing as matchmaking  # noqa: E402
from social import routing as social  # noqa: E402

# Each of these threads holds one database connection.
REQUEST_THREADS, MOST_THREADS_AN_ADDRESS = 6, 4
SOCKET_THREADS = 4


async def lifespan(scope: Any, receive: Receive, send: Send) -> None:
    await receive()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(SOCKET_THREADS))
    import_module(settings.ROOT_URLCONF)
    async with hub.running(), pokes.listening(), visits.recording(), memory.tending():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def no_such_socket(scope: Any, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def largest_body(path: str) -> int:
    is_import = path.endswith("/import")
    return settings.LARGEST_IMPORT if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


sockets: list[Any] = [*social.sockets, *tables.sockets, *rooms.sockets, *matchmaking.sockets]
sockets.append(re_path("", cast(Any, no_such_socket)))
# With no bound on the queue of what it sends, a slow reader never holds a thread.
pages = WSGIMiddleware(django_application, workers=REQUEST_THREADS, send_queue_size=0)

application = ProtocolTypeRouter(
    {
        "http": WholeBodies(Shares(pages, MOST_THREADS_AN_ADDRESS), largest_body),
        "websocket": Admission(Authenticated(URLRouter(sockets))),
        "lifespan": lifespan,
    }
)
