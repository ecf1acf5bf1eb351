"""The real `chaikhana serve`, on a free loopback port."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from chaikhana.services.folder import DataFolder

COMMAND = [str(Path(sys.executable).with_name("chaikhana"))]
PATIENCE = 120
# Compressing the static files is much of a first start, so later servers begin with a copy.
COLLECTED = tempfile.TemporaryDirectory(prefix="chaikhana-test-")


def eventually(condition, seconds=PATIENCE):
    """Wait for a true answer, and return it."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s for {condition}"
        time.sleep(0.05)
    return answer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def plain_environment(**extra):
    """Without whatever points the tests, or the developer's own server, at a database."""
    ours = ("DATABASE_URL", "REDIS_URL", "CHAIKHANA_", "DJANGO_", "CELERY_")
    kept = ("CHAIKHANA_CACHE", "CHAIKHANA_CONDA_CHANNEL")
    return {
        name: value
        for name, value in os.environ.items()
        if name in kept or not name.startswith(ours)
    } | extra


class Server:
    """Use it in a `with`. Within that, it can be stopped and started again on the same data."""

    def __init__(self, data=None, *, host="127.0.0.1", env=None, command=COMMAND, **popen):
        self._scratch = tempfile.TemporaryDirectory(prefix="chaikhana-test-")
        self._log = Path(self._scratch.name) / "log"
        self._popen = {"cwd": self._scratch.name, "env": plain_environment(**env or {}), **popen}
        self._is_plain = data is None and command is COMMAND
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
        collected = Path(COLLECTED.name) / "static"
        if self._is_plain and collected.exists() and not self.folder.path.exists():
            self.folder.create()
            shutil.copytree(collected, self.folder.static)
        self.launch()
        eventually(lambda: self.process.poll() is not None or "is ready a" in self.log, 600)
        assert self.process.poll() is None, self.log
        if self._is_plain and not collected.exists():
            shutil.copytree(self.folder.static, collected)
        return self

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

    def is_healthy(self):
        try:
            return httpx.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False
