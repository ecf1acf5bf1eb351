"""The web process: Uvicorn, on the listening socket that `serve` hands it."""

import resource
import socket
import sys

import uvicorn

from chaikhana.asgi import application
from chaikhana.heads import BoundedHeads
from chaikhana.services.addresses import BACKLOG, trusted_proxies
from games.tables.wire import PushingProtocol

MOST_OPEN_FILES = 65536
# Before each message, the event loop may wait this long for a thread that is drawing a page.
SWITCH_S = 0.001
# In each of its turns, the loop accepts only one connection on each copy of the listener.
LISTENERS = 12


def run(listener: socket.socket) -> None:
    # Each player is an open file, and the usual allowance is 1,024.
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if ceiling == resource.RLIM_INFINITY else ceiling
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
    sys.setswitchinterval(SWITCH_S)
    config = uvicorn.Config(
        application,
        loop="uvloop",
        http=BoundedHeads,
        ws=PushingProtocol,
        ws_per_message_deflate=False,
        ws_max_size=1024 * 1024,
        backlog=BACKLOG,
        lifespan="on",
        proxy_headers=bool(trusted_proxies()),
        forwarded_allow_ips=trusted_proxies(),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener, *(listener.dup() for _ in range(LISTENERS - 1))])


if __name__ == "__main__":
    run(socket.socket(fileno=int(sys.argv[1])))
