"""`chaikhana manage`: a management command on a data folder, whether or not it is being served."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from chaikhana.services import addresses, embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.problem import Problem
from chaikhana.services.supervisor import Child, python


def manage(command: Sequence[str], data: Path | None) -> int:
    os.umask(0o077)
    folder = DataFolder.at(data)
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "chaikhana.settings",
        "CHAIKHANA_DATA": str(folder.path),
    }
    try:
        addresses.check_environment()
        with embedded.borrowed(folder) as supervisor:
            # Other servers may be using an operator's own database, at another version.
            if supervisor and not os.environ.get("DATABASE_URL"):
                migrate = python("django", "migrate", "--verbosity=0", "--skip-checks")
                supervisor.run(Child("migrate", migrate, {"env": environment}))
            # Ctrl-C is the command's to answer; it may be a shell.
            signal.signal(signal.SIGINT, lambda number, frame: None)
            return subprocess.call(python("django", *command), env=environment)
    except Problem as problem:
        print(f"chaikhana: {problem}", file=sys.stderr)
        return 1
