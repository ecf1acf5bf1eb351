"""Every command, from start to exit. `manage words` is left out: it rewrites the source."""

import json
import os
import secrets
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import msgspec

from games.engine.record import write
from games.rules import find
from tests.bench.interfaces import QUESTIONS
from tests.support import playouts
from tests.support.server import COMMAND, Server, plain_environment

TIMES = 9


def jobs(folder):
    data, name = ["--data", str(folder.path)], f"Admin {secrets.token_hex(3)}"
    with tempfile.TemporaryDirectory(dir=folder.path.parent) as scratch:
        record, backup, restored = (Path(scratch, each) for each in ("record", "backup", "data"))
        log = playouts.play_out(playouts.sitting(), 0, wildness=0)
        whole = write(find, playouts.settings(), playouts.secret(0), log)
        record.write_bytes(msgspec.json.encode(whole))
        for command, question in QUESTIONS.items():
            yield command, partial(_run, command, given=json.dumps(question) + "\n", times=TIMES)
        yield "verify", partial(_run, "verify", record, times=TIMES)
        arena = ["--rules", "erbil", "--bots", "expert,regular", "--matches", "2"]
        yield "arena, two matches", partial(_run, "arena", *arena)
        yield "admin", partial(_run, "admin", *data, name)
        yield "manage reset_password", partial(_run, "manage", *data, "reset_password", name)
        yield "backup", lambda: _run("backup", *data, backup) | {"mib": backup.stat().st_size >> 20}
        yield "restore", partial(_run, "restore", "--data", restored, backup)
        yield "serve, on what was restored", partial(_serve, restored)
        yield "manage rebuild_standings", partial(_run, "manage", *data, "rebuild_standings")


def _run(*words, given="", times=1):
    def once():
        began = time.perf_counter()
        subprocess.run(
            [*COMMAND, *map(os.fspath, words)],
            input=given,
            text=True,
            check=True,
            stdout=subprocess.DEVNULL,
            env=plain_environment(),
        )
        return time.perf_counter() - began

    return {"seconds": round(median(once() for _ in range(times)), 3)}


def _serve(data):
    """Until it prints its address, on its second start."""
    with Server(data) as server:
        server.stop()
        began = time.perf_counter()
        server.start()
        return {"seconds": round(time.perf_counter() - began, 1)}
