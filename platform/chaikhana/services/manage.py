"""`chaikhana manage`: a management command on a data folder, whether or not it is being served."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout

from chaikhana.services import addresses, embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import Child, python, supervising


def manage(command: Sequence[str], data: Path | None) -> int:
    os.umask(0o077)
    folder = DataFolder.at(data)
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "chaikhana.settings",
        "CHAIKHANA_DATA": str(folder.path),
    }
    try:
        addresses.check_environment()
        with _services(folder, environment):
            # Ctrl-C is the command's to answer; it may be a shell.
            signal.signal(signal.SIGINT, lambda number, frame: None)
            return subprocess.call(python("django", *command), env=environment)
    except Problem as problem:
        print(f"chaikhana: {problem}", file=sys.stderr)
        return 1


@contextmanager
def _services(folder: DataFolder, environment: dict[str, str]) -> Iterator[None]:
    """A running server's own, or else ones that last as long as the command."""
    with ExitStack() as stack:
        try:
            stack.enter_context(folder.claimed())
        except Problem as problem:
            if not isinstance(problem.__cause__, Timeout):
                raise
        else:
            supervisor = stack.enter_context(supervising(folder.processes))
            embedded.start(supervisor, folder)
            # Other servers may be using an operator's own database, at another version.
            if not os.environ.get("DATABASE_URL"):
                migrate = python("django", "migrate", "--verbosity=0", "--skip-checks")
                supervisor.run(Child("migrate", migrate, {"env": environment}))
        yield
