"""Two web nodes behind nginx, and two nodes with a worker and a beat, on one pair of stores."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.faults.proxy import Proxy
from tests.support.server import Server
from tests.support.services import pointed_at

WEBS, BACKS = ("web1", "web2"), ("back1", "back2")
VOLUME_BYTES = 160 * 2**20
STORES = [sys.executable, "-P", str(Path(__file__).with_name("stores.py"))]
# In a mount namespace of its own, the volume ends with the command that follows it.
MOUNTED = ["unshare", "--mount", "sh", "-c"]
MOUNTED += [f'mount -t tmpfs -o size={VOLUME_BYTES} tmpfs "$0" && exec "$@"']
TRIES = 60


class Cluster:
    def __init__(self, scratch):
        data = scratch / "stores"
        self._volume = data / "postgres"
        self._volume.mkdir(parents=True)
        mounted = [*MOUNTED, str(self._volume)]
        self.has_volume = bool(shutil.which("unshare")) and not subprocess.call([*mounted, "true"])
        self.proxy = Proxy(scratch / "nginx")
        self.machines = {"stores": Server(data, command=mounted * self.has_volume + STORES)}
        self._old_logs = []

    def start(self, stack):
        folder = stack.enter_context(self.machines["stores"]).folder
        stack.enter_context(pointed_at(folder.database_url, folder.redis_url))
        shared = {
            "DATABASE_URL": folder.database_url,
            "REDIS_URL": folder.redis_url,
            "CHAIKHANA_SECRET_KEY": "only for tests",
            "CHAIKHANA_PUBLIC_URL": f"https://127.0.0.1:{self.proxy.port}",
            "CHAIKHANA_PROXIES": "127.0.0.1",
            "CHAIKHANA_PROXY_CHECK": f"127.0.0.1:{self.proxy.plain_port}",
        }
        for name in WEBS + BACKS:
            node = self.machines[name] = Server(env=shared)
            node.command += ["--role=web"] if name in WEBS else ["--role=worker", "--role=beat"]
        stack.callback(self._on_every_node, Server.close)
        self.proxy.configure([self.machines[name].port for name in WEBS])
        stack.callback(self.proxy.stop)
        self.proxy.start()
        self._on_every_node(Server.start)

    def _on_every_node(self, act):
        with ThreadPoolExecutor() as pool:
            list(pool.map(act, [self.machines[name] for name in WEBS + BACKS]))

    def restart(self, name):
        """As a service manager would: a node gives up if it starts while a store is down."""
        node = self.machines[name]
        for _ in range(TRIES):
            self._old_logs.append(node.log)
            if node.launch().comes_up():
                return
        raise AssertionError(node.log)

    def process(self, machine, part):
        return psutil.Process(self.machines[machine].pid_of(part))

    @contextmanager
    def disk_full(self):
        volume = Path(f"/proc/{self.machines['stores'].process.pid}/root{self._volume}")
        size = os.statvfs(volume)
        assert size.f_blocks * size.f_frsize == VOLUME_BYTES, "only our own volume is ever filled"
        with (volume / "filler").open("wb", buffering=0) as filler:
            try:
                # PostgreSQL frees a little as it runs, so ask until there is none.
                for _ in range(TRIES):
                    if free := os.statvfs(volume).f_bavail * size.f_frsize:
                        end = filler.seek(0, os.SEEK_END)
                        with suppress(OSError):
                            os.posix_fallocate(filler.fileno(), end, free)
                yield
            finally:
                (volume / "filler").unlink()

    @property
    def log(self):
        return "".join([*self._old_logs, *(node.log for node in self.machines.values())])


@contextmanager
def running():
    """Django's connection and Valkey are the cluster's within it."""
    with tempfile.TemporaryDirectory(prefix="chaikhana-faults-") as scratch, ExitStack() as stack:
        cluster = Cluster(Path(scratch))
        cluster.start(stack)
        yield cluster
