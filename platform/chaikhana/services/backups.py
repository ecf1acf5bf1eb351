"""`chaikhana backup` and `restore`. A backup is a tar file of a dump and the secret key."""

import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from chaikhana.services import embedded, programs
from chaikhana.services.folder import DataFolder
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import supervising

DUMP, KEY = "database.dump", "secret-key"
ANY_TABLE = "SELECT FROM pg_tables WHERE schemaname = current_schema()"
# pg_restore always sets `transaction_timeout`, which older servers do not know.
OLDEST_RESTORED_INTO = 17


def _command(job: Callable[[Path, DataFolder], str]) -> Callable[[Path, Path | None], int]:
    @wraps(job)
    def run(file: Path, data: Path | None) -> int:
        os.umask(0o077)
        try:
            print(job(file, DataFolder.at(data)))
        except (Problem, OSError, psycopg.OperationalError) as problem:
            print(f"chaikhana: {problem}", file=sys.stderr)
            return 1
        return 0

    return run


@_command
def backup(file: Path, folder: DataFolder) -> str:
    """The dump is of one moment, and holds nobody up."""
    if not (os.environ.get("DATABASE_URL") or (folder.path / "postgres").exists()):
        raise Problem(f"There is no database in {folder.path}. Name its folder with --data.")
    if not (os.environ.get("CHAIKHANA_SECRET_KEY") or (folder.path / KEY).exists()):
        raise Problem(f"{folder.path} has no secret key. Use --data, or CHAIKHANA_SECRET_KEY.")
    if not file.parent.is_dir() or file.is_dir():
        raise Problem(f"Cannot write {file}: name a file in a folder that exists.")
    # Beside the file, so that it replaces an older backup whole or not at all.
    with embedded.borrowed(folder), tempfile.TemporaryDirectory(dir=file.parent) as name:
        scratch = Path(name)
        _postgres("pg_dump", folder, scratch, "--format=custom", f"--file={scratch / DUMP}")
        (scratch / KEY).write_text(os.environ.get("CHAIKHANA_SECRET_KEY") or folder.secret_key())
        with (draft := scratch / "draft").open("wb") as out:
            with tarfile.open(fileobj=out, mode="w") as archive:
                for member in (KEY, DUMP):
                    archive.add(scratch / member, member)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    return f"Saved to {file}. It holds password hashes and live deals: keep it private."


@_command
def restore(file: Path, folder: DataFolder) -> str:
    folder.create()
    with tempfile.TemporaryDirectory(dir=folder.path) as name:
        scratch = Path(name)
        try:
            with tarfile.open(file) as archive:
                archive.extractall(scratch, map(archive.getmember, (KEY, DUMP)), filter="data")
        except (tarfile.TarError, KeyError, EOFError):
            raise Problem(f"{file} is not a whole backup from `chaikhana backup`.") from None
        with embedded.borrowed(folder):
            with psycopg.connect(_url(folder)) as database:
                if database.execute(ANY_TABLE).rowcount:
                    raise Problem(
                        "That database is not empty. Restore into a new one, with --data."
                    )
                if database.info.server_version < OLDEST_RESTORED_INTO * 10_000:
                    raise Problem(f"Restore into PostgreSQL {OLDEST_RESTORED_INTO} or later.")
            whole = ["--single-transaction", "--no-owner", "--no-privileges"]
            _postgres("pg_restore", folder, scratch, *whole, str(scratch / DUMP))
        (scratch / KEY).replace(folder.path / KEY)
    return f"Restored. Start it with: chaikhana serve --data {folder.path}"


def _url(folder: DataFolder) -> str:
    return os.environ.get("DATABASE_URL") or folder.database_url


def _postgres(program: str, folder: DataFolder, scratch: Path, *arguments: str) -> None:
    with supervising(scratch / "processes.json") as supervisor:
        binaries = programs.installed(supervisor)
    # Every user of the machine can read a command line.
    address = conninfo_to_dict(_url(folder))
    password = address.pop("password", None)
    done = subprocess.run(
        [
            binaries / program,
            "--no-password",
            f"--dbname={make_conninfo('', **address)}",
            *arguments,
        ],
        env=os.environ | ({"PGPASSWORD": str(password)} if password else {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise Problem(done.stderr.partition("\n")[0])
