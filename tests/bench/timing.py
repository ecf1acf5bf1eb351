"""Timing a job in this process, against a PostgreSQL of its own."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import django

from chaikhana.services import embedded
from chaikhana.services.folder import DataFolder


@contextmanager
def database(kept=None):
    """Sets Django up on the data folder `kept`, or else on one that lasts for the block."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder.at(kept or Path(scratch))
        os.environ["CHAIKHANA_DATA"] = str(folder.path)
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
        with embedded.borrowed(folder):
            django.setup()
            from chaikhana import upgrade

            upgrade.migrate()
            yield folder


def timed(job, times=15, before=lambda: None):
    """`cpu_ms` is this process's CPU time and the database's, so it holds on a busy machine."""
    from django.db import connection

    def cpu():
        schedule = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
        return time.process_time() + int(schedule.split()[0]) / 1e9

    def counting(execute, *arguments):
        queries.append(1)
        return execute(*arguments)

    walls, cpus = [], []
    for _ in range(times):
        before()
        queries, began = [], (time.perf_counter(), cpu())
        with connection.execute_wrapper(counting):
            job()
        walls.append(1000 * (time.perf_counter() - began[0]))
        cpus.append(1000 * (cpu() - began[1]))
    figures = {"p50_ms": median(walls), "p95_ms": sorted(walls)[(95 * times - 1) // 100]}
    figures |= {"cpu_ms": median(cpus), "queries": len(queries)}
    return {name: round(figure, 1) for name, figure in figures.items()}
