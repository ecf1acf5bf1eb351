"""Installs a Python from conda-forge, given a folder and a version such as 3.13."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, version: str) -> None:
    downloads = prefix / "downloads"
    records = await rattler.solve(
        [os.environ.get("CHAIKHANA_CONDA_CHANNEL", "conda-forge")],
        [f"python {version}.* *_cp{version.replace('.', '')}"],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)


asyncio.run(install(Path(sys.argv[1]), sys.argv[2]))
