"""What is installed outside the checkout. The two whole installs run with `pytest -m slow`."""

import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.players import ApiPlayer, play_until
from tests.support.server import Server, eventually

# Where each part of the checkout lies in a wheel.
PLACES = {
    "platform/": "",
    "games/": "games/",
    "matchmaking/": "matchmaking/",
    "tournaments/": "tournaments/",
    "templates/": "chaikhana/templates/",
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(pytestconfig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        folder,
        cwd=pytestconfig.rootpath,
    )
    (built,) = folder.iterdir()
    return built


def test_the_wheel_holds_every_template_static_file_and_migration(wheel, pytestconfig):
    wanted = set()
    for source, place in PLACES.items():
        folder = pytestconfig.rootpath / source
        files = [f for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts]
        wanted |= {place + str(file.relative_to(folder)) for file in files}
    assert {"chaikhana/templates/base.html", "accounts/migrations/0001_initial.py"} <= wanted
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_whole_match(source, wheel, pytestconfig, tmp_path):
    package = wheel if source == "wheel" else f"git+{pytestconfig.rootpath.as_uri()}"
    venv = tmp_path / "venv"
    run("uv", "venv", "--python", sys.executable, venv, cwd=pytestconfig.rootpath)
    run("uv", "pip", "install", "--python", venv, package, cwd=pytestconfig.rootpath)
    command = [str(venv / "bin" / "chaikhana")]
    with Server(command=command) as server:
        tokens = [httpx.post(f"{server.url}/api/v1/guests").json()["token"] for _ in range(4)]
        players = [ApiPlayer(server.url, token) for token in tokens]
        for player in players:
            player.http.post("queue", json={"mode": "quick"}).raise_for_status()

        def all_are_seated():
            for player in players:
                player.table = player.http.get("me").json()["table"]
            return all(player.table for player in players)

        eventually(all_are_seated)
        assert httpx.get(server.url).status_code == 200
        assert play_until(players, seconds=900)["over"]
        (tmp_path / "record.json").write_bytes(players[0].get("record").content)
        run(*command, "verify", "record.json", cwd=tmp_path)
        assert "Traceback" not in server.log
