"""The real `chaikhana serve`, on a free loopback port."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from filelock import FileLock

from chaikhana.services.folder import DataFolder

COMMAND = [str(Path(sys.executable).with_name("chaikhana"))]
PATIENCE = 120
_SCRATCH = tempfile.TemporaryDirectory(prefix="chaikhana-test-")
# Through the environment, pytest's workers share the folder of the process that started them.
SHARED = Path(os.environ.setdefault("CHAIKHANA_TEST_SHARED", _SCRATCH.name))


def eventually(condition, seconds=PATIENCE):
    """Wait for a true answer, and return it."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s for {condition}"
        time.sleep(0.05)
    return answer


def free_port():
    """Never given twice, and below those that Linux gives out, so that nothing takes it first."""
    for port in random.SystemRandom().sample(range(20_000, 32_768), 100):
        with suppress(OSError):
            (SHARED / f"port-{port}").touch(exist_ok=False)
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise AssertionError("no port is free")


def plain_environment(**extra):
    """Without whatever points the tests, or the developer's own server, at a database."""
    ours = ("DATABASE_URL", "REDIS_URL", "CHAIKHANA_", "DJANGO_", "CELERY_")
    kept = ("CHAIKHANA_CACHE", "CHAIKHANA_CONDA_CHANNEL")
    return {
        name: value
        for name, value in os.environ.items()
        if name in kept or not name.startswith(ours)
    } | extra


def first_started():
    """A folder as a first start leaves it. Creating the database and compressing the static files
    are half of that start, so they are done once in a run.
    """
    with FileLock(SHARED / "lock"):
        if not (SHARED / "done").exists():
            with Server(SHARED / "data", cold=True):
                pass
            (SHARED / "done").touch()
    return DataFolder.at(SHARED / "data")


class Server:
    """Use it in a `with`. Within that, it can be stopped and started again on the same data.

    Unless it is `cold`, it begins with a copy of whatever it lacks of `first_started`.
    """

    def __init__(
        self, data=None, *, host="127.0.0.1", env=None, command=COMMAND, cold=False, **popen
    ):
        self._scratch = tempfile.TemporaryDirectory(prefix="chaikhana-test-")
        self._log = Path(self._scratch.name) / "log"
        self._popen = {"cwd": self._scratch.name, "env": plain_environment(**env or {}), **popen}
        self._is_cold = cold or command is not COMMAND
        data = data or Path(self._scratch.name) / "data"
        self.folder = DataFolder.at(Path(self._popen["cwd"]) / data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--host", host, "--port", str(self.port)]
        self.command += ["--data", str(data)]
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self.process:
            self.stop()
        self._scratch.cleanup()

    @property
    def log(self):
        """All that it has printed since it was last started."""
        return self._log.read_text()

    def launch(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._popen
            )
        return self

    def start(self):
        if not (self._is_cold or self.folder.static.exists()):
            self._copy(first_started())
        assert self.launch().comes_up(), self.log
        return self

    def comes_up(self):
        eventually(lambda: self.process.poll() is not None or "is ready a" in self.log, 600)
        return self.process.poll() is None

    def _copy(self, model):
        self.folder.create()
        shutil.copytree(model.static, self.folder.static)
        database = self.folder.path / "postgres"
        if not (database.exists() or "DATABASE_URL" in self._popen["env"]):
            shutil.copytree(model.path / database.name, database)

    def stop(self, how=signal.SIGTERM):
        """Returns its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def pids(self):
        children = json.loads(self.folder.processes.read_text())["children"]
        return {name: child["pid"] for name, child in children.items()}

    def pid_of(self, name):
        """One of web, worker, chores, bots, beat, postgres and valkey."""
        return self.pids()[name]

    @contextmanager
    def clocks_held(self):
        """Nothing is dealt, timed out or paired meanwhile, and no bot moves. Players still can."""
        beat = psutil.Process(self.pid_of("beat"))
        beat.suspend()
        try:
            yield
        finally:
            beat.resume()

    def is_healthy(self):
        try:
            return httpx.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


def web_node(server, **env):
    """Another web process on that server's database and Valkey."""
    shared = {"DATABASE_URL": server.folder.database_url, "REDIS_URL": server.folder.redis_url}
    node = Server(env=shared | env)
    node.command += ["--role", "web"]
    return node
