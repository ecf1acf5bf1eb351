import json
import signal
import subprocess
import sys
from functools import partial
from subprocess import PIPE

import pytest

from tests.support.server import COMMAND

HAND = b'{"rules": "erbil", "cap": "Y5", "hand": "R9 K9 Y9 B2"}\n'


def solver():
    # A shell starts its background jobs deaf to Ctrl-C, and their children would be so too.
    hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    return subprocess.Popen([*COMMAND, "solve"], bufsize=0, preexec_fn=hearing, **pipes)


@pytest.mark.parametrize("arguments", [["solve"], ["referee"], ["verify", "absent.json"]])
def test_the_pure_commands_load_no_django_and_no_services(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND, *arguments], input=HAND, capture_output=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "games.rules.commands" in loaded
    assert not loaded & {"django", "celery", "psycopg", "redis", "chaikhana.services"}


def test_it_answers_each_line_at_once_and_ends_quietly_on_ctrl_c():
    with solver() as process:
        process.stdin.write(HAND)
        assert json.loads(process.stdout.readline())["melded"] == 27
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_it_ends_quietly_when_its_reader_has_gone():
    with solver() as process:
        process.stdout.close()
        process.stdin.write(HAND)
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_must_be_one(port):
    done = subprocess.run([*COMMAND, "serve", f"--port={port}"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "a port is a number from 0 to 65535" in done.stderr
