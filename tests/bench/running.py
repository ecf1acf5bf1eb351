"""What the benchmarks share: real servers, and their use of the machine."""

import json
import os
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import django
import psutil
from django.conf import settings

from chaikhana.services import embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.supervisor import supervising
from tests.support.server import Server
from tests.support.services import pointed_at


@contextmanager
def served():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
    django.setup()
    # Linux shares the cores out by session, and a real server is not in its players'.
    with (
        Server(start_new_session=True) as server,
        pointed_at(server.folder.database_url, server.folder.redis_url),
    ):
        settings.SECRET_KEY = server.folder.secret_key()
        yield server


@contextmanager
def bare_postgres():
    """The same PostgreSQL as the product's, for the peer: its address and its process."""
    with tempfile.TemporaryDirectory() as path:
        folder = DataFolder.at(Path(path))
        with folder.claimed(), supervising(folder.processes) as supervisor:
            embedded.start(supervisor, folder)
            pid = json.loads(folder.processes.read_text())["children"]["postgres"]["pid"]
            yield f"postgresql://chaikhana@localhost/postgres?host={folder.sockets}", pid


def over_tree(pid, measure):
    root, total = psutil.Process(pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total


def cpu_seconds(pid):
    """User and system time of a process and all below it, those that have exited included."""
    return over_tree(pid, lambda process: sum(process.cpu_times()[:4]))


def rss_mib(pid):
    return over_tree(pid, lambda process: process.memory_info().rss) / 2**20


def pss_mib(pid):
    """Unlike RSS, it counts once what processes share, such as PostgreSQL's buffers."""
    return over_tree(pid, lambda process: process.memory_full_info().pss) / 2**20


def report(figures, as_json):
    if as_json:
        print(json.dumps(figures))
        return
    for name, row in figures.items():
        print(f"{name}:", ", ".join(f"{key} {value}" for key, value in row.items()))
