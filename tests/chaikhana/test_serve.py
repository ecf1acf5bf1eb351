import shutil
import signal
import socket
from contextlib import suppress

import httpx
import psutil
import pytest
import redis

from chaikhana.services.addresses import network_addresses
from tests.support.server import PATIENCE, Server, eventually, free_port, web_node


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def living(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def complaint(server):
    """The one line with which it refuses to start."""
    try:
        assert server.launch().process.wait(PATIENCE) == 1
        (line,) = [line for line in server.log.splitlines() if not line.startswith("Installing")]
    finally:
        server.close()
    return line


def test_it_keeps_its_data_through_ctrl_c_and_kill_9_in_an_awkward_folder(tmp_path):
    data = f"chai, khana 100%/چایخانە/{'deep' * 40}"
    tmp_path.chmod(0o700)
    with Server(data, cwd=tmp_path, cold=True) as server:
        token = httpx.post(f"{server.url}/api/v1/guests").json()["token"]
        key = (tmp_path / data / "secret-key").read_text()
        collected = (server.folder.static / "staticfiles.json").stat().st_mtime_ns

        processes, sockets = family(server), server.folder.sockets
        assert server.stop(signal.SIGINT) == 0
        assert living(processes) == []
        assert not sockets.exists()
        assert "Traceback" not in server.log

        processes = family(server.start())
        server.stop(signal.SIGKILL)
        eventually(lambda: not living(processes))

        # Now the child that would end the others dies too, so the next start must do it.
        processes = family(server.start())
        next(each for each in processes if each.name() == "sh").kill()
        server.stop(signal.SIGKILL)
        assert living(processes)
        server.start()
        assert living(processes) == []

        me = httpx.get(f"{server.url}/api/v1/me", headers={"Authorization": f"Bearer {token}"})
        assert me.status_code == 200
        assert (tmp_path / data / "secret-key").read_text() == key
        assert (server.folder.static / "staticfiles.json").stat().st_mtime_ns == collected
        processes = family(server)
        assert server.stop(signal.SIGTERM) == 0
        assert living(processes) == []
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_copy_of_a_running_servers_folder_starts_without_disturbing_it(server, tmp_path):
    """Its database is a copy of one at rest, as every test server's is: a live one may tear."""
    before = server.pids()
    for name in ("processes.json", "sockets"):
        shutil.copy(server.folder.path / name, tmp_path, follow_symlinks=False)
    with Server(tmp_path) as copy:
        assert copy.folder.sockets != server.folder.sockets
        assert copy.is_healthy()
    assert server.is_healthy()
    assert server.pids() == before


def test_valkey_keeps_nothing_and_has_no_port(server):
    with redis.Redis.from_url(server.folder.redis_url, decode_responses=True) as valkey:
        found = valkey.config_get("save", "appendonly", "port")
    assert found == {"save": "", "appendonly": "no", "port": "0"}


def test_a_locked_data_folder_gets_one_line(server):
    assert "is in use by another server" in complaint(Server(server.folder.path))
    assert server.is_healthy()


def test_a_busy_port_gets_one_line():
    server = Server()
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"port {server.port}: Address already in use" in complaint(server)


def test_a_file_in_place_of_the_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "as the data folder" in complaint(Server(tmp_path / "file"))


def test_a_failed_download_gets_one_line(tmp_path):
    nowhere = {"CHAIKHANA_CONDA_CHANNEL": (tmp_path / "no-channel").as_uri()}
    server = Server(env={"CHAIKHANA_CACHE": str(tmp_path), **nowhere})
    assert "Could not install PostgreSQL and Valkey" in complaint(server)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{port}/db"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1:{port}/db"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("REDIS_URL", "hunter2"),
        ("CHAIKHANA_PUBLIC_URL", "example.test"),
        ("CHAIKHANA_PROXIES", "nginx"),
    ],
)
def test_a_bad_setting_gets_one_line_without_its_password(variable, value):
    line = complaint(Server(env={variable: value.format(port=free_port())}))
    assert variable in line
    assert "hunter2" not in line


def test_a_node_for_the_wifi_on_external_services_with_its_bots_at_a_low_priority(server):
    external = {"DATABASE_URL": server.folder.database_url, "REDIS_URL": server.folder.redis_url}
    with Server(host="0.0.0.0", env=external) as node:
        assert set(node.pids()) == {"web", "worker", "chores", "bots", "beat"}
        nice = {name: psutil.Process(pid).nice() for name, pid in node.pids().items()}
        assert nice["bots"] > nice["worker"] == nice["web"]
        for address in network_addresses()[:1]:
            eventually(lambda: "▀" in node.log or "\x1b[7m" in node.log)
            assert f"http://{address}:{node.port}" in node.log
        for name in [*network_addresses(), f"{socket.gethostname()}.local"]:
            page = httpx.get(f"{node.url}/sign-up", headers={"Host": f"{name}:{node.port}"})
            assert page.status_code == 200
            assert "secure" not in page.headers["Set-Cookie"].lower()
        assert httpx.get(node.url, headers={"Host": "example.test"}).status_code == 400


def test_a_node_behind_a_proxy(server):
    settings = {
        "CHAIKHANA_PUBLIC_URL": "https://example.test/",
        "CHAIKHANA_PROXIES": "127.0.0.1",
    }
    headers = {"Host": "example.test", "X-Forwarded-Proto": "https"}
    with web_node(server, **settings) as node:
        page = httpx.get(f"{node.url}/sign-up", headers=headers)
        assert "secure" in page.headers["Set-Cookie"].lower()
        token = page.headers["Set-Cookie"].partition("=")[2].partition(";")[0]
        headers |= {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}

        def post(url, **more):
            return httpx.post(f"{url}/sign-up", headers=headers | more).status_code

        assert post(node.url, Origin="https://example.test") != 403
        # Django asks for a referrer only over HTTPS, which shows whom the header is believed from.
        assert post(node.url) == 403
        assert post(server.url, Host="localhost") != 403
