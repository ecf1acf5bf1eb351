"""`chaikhana serve`: the whole server, from one command."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Collection
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from types import FrameType
from typing import NoReturn

import segno

from chaikhana import logs
from chaikhana.services import addresses, embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import Child, Supervisor, python, supervising

ROLES = ("web", "worker", "beat")
REVIVE_S = 0.25
# Moves come first, and then clocks.
CHORES_NICENESS, BOTS_NICENESS = 5, 10
WORKER = python("celery", "--quiet", "--app=chaikhana.celery", "worker")
WORKER += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
# A process that hangs in a transaction must not keep its locks.
PATIENCE = "-c idle_in_transaction_session_timeout=10s"
# The few threads that serve every move must not all wait for one of those locks.
WEB_PATIENCE = "-c lock_timeout=3s"


class Stop(BaseException):
    pass


def serve(host: str, port: int, data: Path | None, roles: Collection[str] | None = None) -> int:
    logs.start()
    os.umask(0o077)
    try:
        _on_stop_signals()
        addresses.check_environment()
        if roles and not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
            raise Problem("--role needs DATABASE_URL and REDIS_URL, which all the parts share.")
        folder, is_alone, roles = DataFolder.at(data), not roles, roles or ROLES
        # Survivors of a killed server are ended first, since they would hold the port.
        with (
            folder.claimed(),
            supervising(folder.processes) as supervisor,
            _listen(host, port, at_once=is_alone) if "web" in roles else nullcontext() as listener,
        ):
            embedded.start(supervisor, folder)
            _start_django(supervisor, folder, host, listener, roles)
            if listener:
                supervisor.wait_until(partial(_is_healthy, listener))
                _announce(host, listener.getsockname()[1])
            else:
                print(f"Chaikhana is ready as {' and '.join(roles)}", flush=True)
            while True:
                time.sleep(REVIVE_S)
                supervisor.revive()
    except Stop:
        return 0
    except Problem as problem:
        print(f"chaikhana: {problem}", file=sys.stderr)
        return 1


def _on_stop_signals() -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup it is ignored, and must stay so.
    if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        numbers.append(signal.SIGHUP)

    def stop(number: int, frame: FrameType | None) -> NoReturn:
        # One Ctrl-C arrives twice under `uv run`, and the second must not cut the stopping short.
        for each in numbers:
            signal.signal(each, signal.SIG_IGN)
        raise Stop

    for each in numbers:
        signal.signal(each, stop)


def _listen(host: str, port: int, at_once: bool) -> socket.socket:
    """We hold the port, so that callers wait rather than fail while the web process restarts.

    One node of several refuses them until it has first started, so that the proxy tries another.
    """
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if ":" in host:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, host != "::")
        listener.bind((host, port))
        if at_once:
            listener.listen(addresses.BACKLOG)
    except OSError as error:
        listener.close()
        reason = error.strerror
        raise Problem(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --host or --port."
        ) from error
    return listener


def _start_django(
    supervisor: Supervisor,
    folder: DataFolder,
    host: str,
    listener: socket.socket | None,
    roles: Collection[str],
) -> None:
    folder.secret_key()
    names = [os.environ.get("CHAIKHANA_HOSTS", ""), *addresses.names_for(host)]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "chaikhana.settings",
        "CHAIKHANA_DATA": str(folder.path),
        "CHAIKHANA_HOSTS": " ".join(names),
        # Django's checks load every view, which only the web process needs.
        "CELERY_SKIP_CHECKS": "1",
        # Celery warns root of pickled messages; ours are JSON.
        "PYTHONWARNINGS": "ignore:You're running the worker with superuser",
    }
    # Celery imports from its current folder first.
    options = {"env": environment, "cwd": folder.path}
    supervisor.run(Child("upgrade", python("chaikhana.upgrade"), options))
    # All that a worker prints there is its farewell; its log goes to standard error.
    quiet = {**options, "env": _with(environment, PATIENCE), "stdout": subprocess.DEVNULL}
    children = []
    if listener:
        web = python("chaikhana.web", str(listener.fileno()))
        own = {"env": _with(environment, PATIENCE, WEB_PATIENCE), "pass_fds": [listener.fileno()]}
        children += [Child("web", web, options | own)]
    if "worker" in roles:
        children += [
            Child("worker", _worker("celery", 0), quiet),
            Child("chores", _worker("chores", CHORES_NICENESS), quiet),
            Child("bots", _worker("bots", BOTS_NICENESS), quiet),
        ]
    if "beat" in roles:
        children += [Child("beat", python("chaikhana.beat"), options)]
    supervisor.start(*children)


def _worker(queue: str, niceness: int) -> list[str]:
    return ["nice", "-n", str(niceness), *WORKER, f"--queues={queue}"]


def _with(environment: dict[str, str], *timeouts: str) -> dict[str, str]:
    """The operator's own PGOPTIONS come last, and so win."""
    return environment | {"PGOPTIONS": " ".join([*timeouts, environment.get("PGOPTIONS", "")])}


def _is_healthy(listener: socket.socket) -> bool:
    host, port = listener.getsockname()[:2]
    host = addresses.EVERY_ADDRESS.get(host, host)
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


def _announce(host: str, port: int) -> None:
    def url(name: str) -> str:
        return f"http://{addresses.bracketed(name)}:{port}"

    print(f"Chaikhana is ready at {url(addresses.EVERY_ADDRESS.get(host, host))}")
    for origin in addresses.public_origins():
        print(f"Through your proxy: {origin}")
    if host in addresses.EVERY_ADDRESS and (found := addresses.network_addresses()):
        print(f"Phones on the same wifi: {url(found[0])}")
        # Half-height blocks make a smaller code, but are not in every encoding.
        compact = sys.stdout.encoding.lower() == "utf-8"
        segno.make_qr(url(found[0])).terminal(compact=compact, border=2)
    sys.stdout.flush()
