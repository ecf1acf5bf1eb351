"""PostgreSQL's and Valkey's programs, installed once from conda-forge."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

from chaikhana.services.privileges import is_root
from chaikhana.services.supervisor import Child, Supervisor, python

# The major version fixes the format of the data folder.
POSTGRES_MAJOR = 18
VALKEY_MAJOR = 9


def cache() -> Path:
    # Root's home is closed to the user whom its services run as.
    usual = platformdirs.site_cache_dir if is_root() else platformdirs.user_cache_dir
    return Path(os.environ.get("CHAIKHANA_CACHE") or usual("chaikhana")).resolve()


def installed(supervisor: Supervisor) -> Path:
    """The folder that holds the programs, downloading them on first use."""
    prefix = cache() / f"postgresql-{POSTGRES_MAJOR}-valkey-{VALKEY_MAJOR}"
    if not (prefix / "complete").exists():
        print(f"Installing PostgreSQL and Valkey into {cache()}. This happens once.", flush=True)
        # A process of its own, so that the server does not carry the solver's memory for ever.
        supervisor.run(Child("download", python(__name__, str(prefix))))
    return prefix / "bin"


def _install(prefix: Path) -> None:
    os.umask(0o022)
    channel = os.environ.get("CHAIKHANA_CONDA_CHANNEL", "conda-forge")
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.parent / "lock"):
            if not (prefix / "complete").exists():
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_download(channel, prefix, prefix / "downloads"))
                shutil.rmtree(prefix / "downloads")
                (prefix / "complete").touch()
    except Exception as error:  # Rattler's errors share no other base.
        reason = str(error).strip().partition("\n")[0]
        print(
            f"Could not install PostgreSQL and Valkey from {channel} ({reason}). "
            "Check the network, or set DATABASE_URL and REDIS_URL to use your own."
        )
        sys.exit(1)


async def _download(channel: str, prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        [channel],
        [f"postgresql {POSTGRES_MAJOR}.*", f"valkey-server {VALKEY_MAJOR}.*"],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)


if __name__ == "__main__":
    _install(Path(sys.argv[1]))
