import os
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from chaikhana.services import programs
from chaikhana.services.folder import DataFolder
from chaikhana.services.privileges import is_root, service_user
from chaikhana.services.problem import Problem
from tests.support.server import plain_environment

needs_root = pytest.mark.skipif(not is_root(), reason="only root can act as another user")

# Everything is imported first, since the other user may be unable to read this Python.
AS_ORDINARY_USER = """
import os, sys
from chaikhana.services import embedded, folder, probes, supervisor
os.setgroups([]); os.setgid(int(sys.argv[1])); os.setuid(int(sys.argv[1]))
data = folder.DataFolder.at()
with data.claimed(), supervisor.supervising(data.processes) as running:
    embedded.start(running, data)
    print(probes.database_fault(data.database_url), probes.valkey_fault(data.redis_url))
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    folder = DataFolder.at(tmp_path / "data")
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(lambda _: folder.secret_key(), range(8)))
    assert len(key) >= 50
    assert key != DataFolder.at(tmp_path / "other").secret_key()
    assert (mode(folder.path), mode(folder.path / "secret-key")) == (0o700, 0o600)


def test_an_empty_folder_is_made_private(tmp_path):
    tmp_path.chmod(0o777)
    DataFolder.at(tmp_path).create()
    assert mode(tmp_path) == 0o700


@pytest.mark.parametrize("permissions", [0o777, 0o1777])
def test_what_anyone_could_have_written_is_not_trusted(tmp_path, permissions):
    (tmp_path / "secret-key").write_text("known to someone else")
    tmp_path.chmod(permissions)
    with pytest.raises(Problem, match="anyone may write"):
        DataFolder.at(tmp_path).secret_key()
    assert mode(tmp_path) == permissions


def test_an_old_place_for_sockets_is_not_used_once_it_is_open_to_all(tmp_path):
    folder = DataFolder.at(tmp_path)
    with folder.claimed():
        old = folder.sockets
    old.mkdir()
    old.chmod(0o777)
    (tmp_path / "sockets").symlink_to(old)
    with folder.claimed():
        sockets = folder.sockets
        assert sockets != old
        assert mode(sockets) & 0o007 == 0
    assert not sockets.exists()
    old.rmdir()


@needs_root
def test_the_services_user_alone_does_not_reach_the_servers_things(server):
    def can_list(path):
        stranger = {"user": service_user(), "group": service_user(), "extra_groups": []}
        return subprocess.run(["ls", f"{path}/"], capture_output=True, **stranger).returncode == 0

    assert can_list("/")
    assert not can_list(server.folder.sockets)
    assert not can_list(server.folder.path)
    assert not can_list(f"/proc/{server.pid_of('postgres')}/cwd")


@needs_root
def test_an_ordinary_user_runs_the_services_as_themselves(server):
    with tempfile.TemporaryDirectory(prefix="a home ", dir="/tmp") as home:
        os.chown(home, service_user(), service_user())
        environment = plain_environment(
            CHAIKHANA_DATA=str(Path(home) / "data"), CHAIKHANA_CACHE=str(programs.cache())
        )
        command = [sys.executable, "-c", AS_ORDINARY_USER, str(service_user())]
        done = subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True)
    assert done.stdout.endswith("None None\n"), done.stderr
