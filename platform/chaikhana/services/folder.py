"""The data folder: all that one server keeps, out of every other user's reach."""

import os
import secrets
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

import platformdirs
from filelock import FileLock, Timeout

from chaikhana.services.privileges import SERVICE_GROUP, is_root
from chaikhana.services.problem import Problem


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def at(cls, path: Path | None = None) -> Self:
        """The folder given, else the one in the environment, else this user's own."""
        chosen = path or os.environ.get("CHAIKHANA_DATA") or platformdirs.user_data_dir("chaikhana")
        return cls(Path(chosen).expanduser().resolve())

    @property
    def static(self) -> Path:
        return self.path / "collected-static"

    @property
    def processes(self) -> Path:
        return self.path / "processes.json"

    @property
    def sockets(self) -> Path:
        """Where the services listen; a path with nothing in it while they are not running."""
        with suppress(OSError):
            short = (self.path / "sockets").readlink()
            # A copy of this folder has the same link, and after a reboot anyone may take its name.
            if short.name.startswith(self._sockets_prefix) and _is_ours(short.lstat()):
                return short
        return self.path / "not-running"

    @property
    def valkey_socket(self) -> Path:
        return self.sockets / "valkey.sock"

    @property
    def database_url(self) -> str:
        return f"postgresql://chaikhana@{quote(str(self.sockets), safe='')}:5432/postgres"

    @property
    def redis_url(self) -> str:
        return f"unix://{quote(str(self.valkey_socket))}"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            found = self.path.stat()
            is_shared = found.st_uid != os.geteuid() or found.st_mode & stat.S_ISVTX
            if not is_shared and not any(self.path.iterdir()):
                self.path.chmod(0o700)
        except OSError as error:
            raise Problem(
                f"Cannot use {self.path} as the data folder: {error.strerror}."
            ) from error
        if not _is_ours(self.path.stat()):
            raise Problem(
                f"The data folder {self.path} belongs to another user, or anyone may write to it. "
                "Name one of your own with --data."
            )

    def secret_key(self) -> str:
        self.create()
        file = self.path / "secret-key"
        if not file.exists():
            # A link appears whole or not at all, and only the first of two makers succeeds.
            with (
                tempfile.NamedTemporaryFile("w", dir=self.path) as draft,
                suppress(FileExistsError),
            ):
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                file.hardlink_to(draft.name)
        return file.read_text().strip()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder for one server, with a place for its sockets."""
        self.create()
        try:
            held = FileLock(self.path / "lock", mode=0o600).acquire(blocking=False)
        except Timeout as error:
            raise Problem(f"The data folder {self.path} is in use by another server.") from error
        except OSError as error:
            raise Problem(f"Cannot write to {self.path}: {error.strerror}.") from error
        with held:
            if not self.sockets.exists():
                self._make_sockets()
            try:
                yield
            finally:
                shutil.rmtree(self.sockets, ignore_errors=True)
                (self.path / "sockets").unlink(missing_ok=True)

    @property
    def _sockets_prefix(self) -> str:
        return f"chaikhana-{zlib.crc32(bytes(self.path)):08x}-"

    def _make_sockets(self) -> None:
        # A socket's path may have 107 bytes, which neither this folder nor TMPDIR promises.
        short = Path(tempfile.mkdtemp(prefix=self._sockets_prefix, dir="/tmp"))
        if is_root():
            os.chown(short, -1, SERVICE_GROUP)
            short.chmod(0o770)
        link = self.path / "sockets"
        link.unlink(missing_ok=True)
        link.symlink_to(short)


def _is_ours(found: os.stat_result) -> bool:
    return (
        stat.S_ISDIR(found.st_mode)
        and found.st_uid == os.geteuid()
        and not found.st_mode & stat.S_IWOTH
    )
