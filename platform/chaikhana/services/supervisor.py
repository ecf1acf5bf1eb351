"""Starts child processes, starts them again when they die, and leaves none behind."""

import json
import logging
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import psutil

from chaikhana.services.problem import Problem

log = logging.getLogger(__name__)

TICK = 0.05
STOP_SECONDS = 10
# A child that dies as it starts is tried again no more often than this.
RESTART_SECONDS = 1
# Leads the children's process group and kills it when its input closes, as that does however
# the supervisor dies. Being a group apart also keeps the terminal's Ctrl-C from the children.
DEAD_MAN = ["/bin/sh", "-c", "read _; kill -s KILL 0"]


def python(module: str, *arguments: str) -> list[str]:
    """With -P, nothing in the operator's current folder can pass for one of our modules."""
    return [sys.executable, "-P", "-m", module, *arguments]


@dataclass
class Child:
    name: str
    command: Sequence[str]
    options: Mapping[str, Any] = field(default_factory=dict)
    # Where its output goes, if not to ours.
    log: Path | None = None
    stop_signal: signal.Signals = signal.SIGTERM
    before_start: Callable[[], None] = lambda: None


@dataclass
class _Run:
    child: Child
    process: psutil.Popen
    started: float = field(default_factory=time.monotonic)


class Supervisor:
    def __init__(self, record: Path, group: int) -> None:
        self._record = record
        self._group = group
        self._runs: dict[str, _Run] = {}
        self._stages: list[list[str]] = []

    def start(self, *children: Child) -> None:
        """Start children together. They will stop before those that were started earlier."""
        self._stages.append([child.name for child in children])
        for child in children:
            self._spawn(child)

    def run(self, child: Child) -> None:
        """Run a child to its end. If it fails, what it printed is the problem."""
        self.start(replace(child, options={**child.options, "stdout": subprocess.PIPE}))
        process = self._runs[child.name].process
        said = process.communicate()[0].decode(errors="replace")
        del self._runs[child.name]
        if process.returncode:
            raise Problem(said or f"The {child.name} step failed. The reason is above.")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """While the server is starting, a death is a fault that trying again would not mend."""
        while not ready():
            for name, run in self._runs.items():
                if run.process.poll() is not None:
                    where = f"in {run.child.log}" if run.child.log else "above"
                    raise Problem(f"The {name} process could not start. The reason is {where}.")
            time.sleep(TICK)

    def revive(self) -> None:
        for name, run in list(self._runs.items()):
            status = run.process.poll()
            if status is not None and time.monotonic() - run.started >= RESTART_SECONDS:
                log.warning("The %s process ended with status %s. Starting it again.", name, status)
                try:
                    self._spawn(run.child)
                except Problem as problem:
                    log.error("%s", problem)
                    run.started = time.monotonic()

    def stop(self) -> None:
        for stage in reversed(self._stages):
            runs = [self._runs[name] for name in stage if name in self._runs]
            living = [run for run in runs if run.process.poll() is None]
            for run in living:
                run.process.send_signal(run.child.stop_signal)
            kill(psutil.wait_procs([run.process for run in living], STOP_SECONDS)[1])
        self._record.unlink(missing_ok=True)

    def _spawn(self, child: Child) -> None:
        try:
            child.before_start()
            with child.log.open("ab") if child.log else nullcontext() as output:
                streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
                options = {**streams, **child.options}
                process = psutil.Popen(child.command, process_group=self._group, **options)
        except OSError as error:
            raise Problem(f"Cannot run {child.command[0]}: {error.strerror}.") from error
        self._runs[child.name] = _Run(child, process)
        children = {
            name: {"pid": run.process.pid, "born": run.process.create_time()}
            for name, run in self._runs.items()
        }
        record = {"path": str(self._record), "children": children}
        # A full disk must not stop a restart, and the record only backs up the dead man.
        with suppress(OSError):
            draft = self._record.with_suffix(".new")
            draft.write_text(json.dumps(record))
            draft.replace(self._record)


@contextmanager
def supervising(record: Path) -> Iterator[Supervisor]:
    kill(_survivors(record))
    with subprocess.Popen(DEAD_MAN, stdin=subprocess.PIPE, process_group=0) as dead_man:
        supervisor = Supervisor(record, dead_man.pid)
        try:
            yield supervisor
        finally:
            supervisor.stop()


def kill(processes: Iterable[psutil.Process]) -> None:
    """Returns once they hold nothing; an orphan may stay a zombie for as long as init likes."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.005)


def _survivors(record: Path) -> Iterator[psutil.Process]:
    """The children of a supervisor that was killed along with its dead man."""
    with suppress(FileNotFoundError, json.JSONDecodeError):
        found = json.loads(record.read_text())
        # A copy of a record names the children of another server, which may well be alive.
        for entry in found["children"].values() if found["path"] == str(record) else ():
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(entry["pid"])
                if process.create_time() == entry["born"]:
                    yield process
