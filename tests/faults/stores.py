"""The embedded PostgreSQL and Valkey with no server. Its last argument is their data folder."""

import signal
import sys
import time
from pathlib import Path

from chaikhana.services import embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.supervisor import TICK, supervising

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    folder = DataFolder.at(Path(sys.argv[-1]))
    with folder.claimed(), supervising(folder.processes) as supervisor:
        embedded.start(supervisor, folder)
        print("The stores' machine is ready as such", flush=True)
        while True:
            time.sleep(TICK)
            supervisor.revive()
