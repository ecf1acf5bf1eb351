"""Our own PostgreSQL and Valkey, for whichever of the two the environment does not name."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import psutil
from filelock import Timeout

from chaikhana.services import programs
from chaikhana.services.folder import DataFolder
from chaikhana.services.privileges import SERVICE_GROUP, is_root, service_user, unprivileged
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import Child, Supervisor, kill, python, supervising

POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "log_checkpoints": "off",
    # The log would otherwise quote statements, which hold hands and secrets.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    # The default is under /dev/shm, where any process of the same user could open it.
    "dynamic_shared_memory_type": "mmap",
    # Three idle processes fewer.
    "io_method": "sync",
    "max_logical_replication_workers": "0",
}


def start(supervisor: Supervisor, folder: DataFolder) -> None:
    """Returns once the database and Valkey both answer, whoever runs them."""
    own_database, own_valkey = not os.environ.get("DATABASE_URL"), not os.environ.get("REDIS_URL")
    if not (own_database and own_valkey):
        # In a child, as are all the client libraries, which would double our memory.
        supervisor.run(Child("probe", python("chaikhana.services.probes")))
    if own_database:
        binaries = programs.installed(supervisor)
        supervisor.start(_postgres(binaries, folder))
        is_ready = [str(binaries / "pg_isready"), "--quiet", f"--host={folder.sockets}"]
        is_ready += ["--username=chaikhana", "--dbname=postgres"]
        supervisor.wait_until(lambda: subprocess.call(is_ready, env={}) == 0)
    if own_valkey:
        # One that a killed server left would pass for the new one.
        folder.valkey_socket.unlink(missing_ok=True)
        supervisor.start(_valkey(programs.installed(supervisor), folder))
        supervisor.wait_until(folder.valkey_socket.exists)


@contextmanager
def borrowed(folder: DataFolder) -> Iterator[Supervisor | None]:
    """A running server's services, or else ones that last for the block, with their supervisor."""
    with ExitStack() as stack:
        try:
            stack.enter_context(folder.claimed())
        except Problem as problem:
            if not isinstance(problem.__cause__, Timeout):
                raise
            supervisor = None
        else:
            supervisor = stack.enter_context(supervising(folder.processes))
            start(supervisor, folder)
        yield supervisor


def _postgres(binaries: Path, folder: DataFolder) -> Child:
    cluster = folder.path / "postgres" / str(programs.POSTGRES_MAJOR)
    if not cluster.exists():
        _create_cluster(binaries, cluster)
    _hand_over(cluster)
    settings = POSTGRES_SETTINGS | {"unix_socket_directories": str(folder.sockets)}
    return Child(
        "postgres",
        [str(binaries / "postgres"), "-D", _seen_from_within(cluster)]
        + [f"--{name}={value}" for name, value in settings.items()],
        {"cwd": cluster, **unprivileged()},
        log=folder.path / "postgres.log",
        stop_signal=signal.SIGINT,
        before_start=partial(_clear_remains, cluster, folder.sockets),
    )


def _seen_from_within(cluster: Path) -> str:
    """A child enters its folder before it gives up root, so it needs no way through parents."""
    return "/proc/self/cwd" if is_root() else str(cluster)


def _create_cluster(binaries: Path, cluster: Path) -> None:
    # Built under another name, so that a start that is cut short leaves no half of a database.
    draft = cluster.with_name("draft")
    cluster.parent.mkdir(mode=0o700, exist_ok=True)
    _kill_users_of(draft)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    _hand_over(draft)
    # Only we can reach the socket, so it needs no password.
    command = [str(binaries / "initdb"), "-D", _seen_from_within(draft), "--auth=trust"]
    command += ["--username=chaikhana", "--encoding=UTF8", "--locale=C"]
    command += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8", "--set=timezone=UTC"]
    try:
        subprocess.run(
            command, cwd=draft, capture_output=True, text=True, check=True, **unprivileged()
        )
    except subprocess.CalledProcessError as error:
        raise Problem(f"Could not create the database: {error.stderr}") from error
    except OSError as error:
        raise Problem(f"Cannot run {command[0]}: {error.strerror}.") from error
    draft.rename(cluster)


def _hand_over(cluster: Path) -> None:
    """A new cluster, or one that root has copied, must belong to the user who will run it."""
    if is_root() and cluster.stat().st_uid != service_user():
        for path in [*cluster.rglob("*"), cluster]:
            os.lchown(path, service_user(), SERVICE_GROUP)


def _clear_remains(cluster: Path, sockets: Path) -> None:
    """A killed postmaster leaves backends and lock files, and either keeps the next one out."""
    _kill_users_of(cluster)
    (cluster / "postmaster.pid").unlink(missing_ok=True)
    (sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)


def _kill_users_of(cluster: Path) -> None:
    kill(
        process
        for process in psutil.process_iter(["name", "cwd"])
        if process.info["name"] in ("postgres", "initdb") and process.info["cwd"] == str(cluster)
    )


def _valkey(binaries: Path, folder: DataFolder) -> Child:
    command = [str(binaries / "valkey-server"), "--port", "0", "--save", "", "--appendonly", "no"]
    command += ["--unixsocket", str(folder.valkey_socket), "--unixsocketperm", "600"]
    command += ["--loglevel", "warning"]
    return Child(
        "valkey", command, {"cwd": folder.sockets, **unprivileged()}, log=folder.path / "valkey.log"
    )
