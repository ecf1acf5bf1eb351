"""Our own PostgreSQL and Valkey, for whichever of the two the environment does not name."""

import os
import shutil
import signal
import subprocess
from functools import partial
from pathlib import Path

import psutil
import psycopg
import redis

from chaikhana.services import programs
from chaikhana.services.folder import DataFolder
from chaikhana.services.privileges import SERVICE_GROUP, is_root, service_user, unprivileged
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import Child, Supervisor, kill

CONNECT_SECONDS = 5
POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "log_checkpoints": "off",
    "log_line_prefix": "%t postgres ",
    # The log would otherwise quote statements, which hold hands and secrets.
    "log_min_error_statement": "panic",
    # The default is under /dev/shm, where any process of the same user could open it.
    "dynamic_shared_memory_type": "mmap",
    # Three idle processes fewer.
    "io_method": "sync",
    "max_logical_replication_workers": "0",
}


def start(supervisor: Supervisor, folder: DataFolder) -> None:
    """Returns once the database and Valkey both answer, whoever runs them."""
    database_url, redis_url = os.environ.get("DATABASE_URL"), os.environ.get("REDIS_URL")
    if database_url and (reason := database_fault(database_url)):
        raise Problem(f"Cannot use the database at DATABASE_URL: {reason}")
    if redis_url and (reason := valkey_fault(redis_url)):
        raise Problem(f"Cannot use the Valkey at REDIS_URL: {reason}")
    if not database_url:
        supervisor.start(_postgres(programs.installed(supervisor), folder))
        supervisor.wait_until(lambda: not database_fault(folder.database_url))
    if not redis_url:
        supervisor.start(_valkey(programs.installed(supervisor), folder))
        supervisor.wait_until(lambda: not valkey_fault(folder.redis_url))


def database_fault(url: str) -> str | None:
    try:
        psycopg.connect(url, connect_timeout=CONNECT_SECONDS).close()
    except psycopg.OperationalError as error:
        return str(error).partition("\n")[0]
    except psycopg.ProgrammingError:
        # The library's own words would repeat the password.
        return "it is not a postgresql:// address."
    return None


def valkey_fault(url: str) -> str | None:
    try:
        with redis.Redis.from_url(url, socket_timeout=CONNECT_SECONDS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return None


def _postgres(binaries: Path, folder: DataFolder) -> Child:
    cluster = folder.path / "postgres" / str(programs.POSTGRES_MAJOR)
    if not cluster.exists():
        _create_cluster(binaries, cluster)
    settings = POSTGRES_SETTINGS | {"unix_socket_directories": str(folder.sockets)}
    return Child(
        "postgres",
        [binaries / "postgres", "-D", _seen_from_within(cluster)]
        + [f"--{name}={value}" for name, value in settings.items()],
        {"cwd": cluster, **unprivileged()},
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
    if is_root():
        os.chown(draft, service_user(), SERVICE_GROUP)
    # Only we can reach the socket, so it needs no password.
    command = [binaries / "initdb", "-D", _seen_from_within(draft), "--auth=trust"]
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
    command = [binaries / "valkey-server", "--port", "0", "--save", "", "--appendonly", "no"]
    command += ["--unixsocket", folder.sockets / "valkey.sock", "--unixsocketperm", "600"]
    command += ["--loglevel", "warning"]
    return Child("valkey", command, {"cwd": folder.sockets, **unprivileged()})
