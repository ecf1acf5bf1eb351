"""Backups, roles, probes, metrics and logs."""

import json
import logging
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.core.exceptions import DisallowedHost
from prometheus_client.parser import text_string_to_metric_families

from chaikhana import logs
from tests.support.players import ApiPlayer, play_until, seat
from tests.support.server import COMMAND, Server, plain_environment, web_node


def chaikhana(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=plain_environment(), capture_output=True, text=True)


def test_a_backup_from_mid_play_is_restored_and_played_to_the_end(server, server_db, tmp_path):
    players = seat(server, options={"rounds": 1}, pause_ms=0)
    file, data = tmp_path / "saved.tar", tmp_path / "restored"
    before = players[0].view()["seq"]
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(chaikhana, "backup", file, "--data", server.folder.path)
        play_until(players, lambda view: saving.done() or view["seq"] > before + 16)
    assert saving.result().returncode == 0, saving.result().stderr
    assert file.stat().st_mode & 0o077 == 0

    over_live = chaikhana("restore", file, "--data", server.folder.path)
    assert (over_live.returncode, "not empty" in over_live.stderr) == (1, True)
    (cut := tmp_path / "cut.tar").write_bytes(file.read_bytes()[:20_000])
    assert "not a whole backup" in chaikhana("restore", cut, "--data", data).stderr
    restored = chaikhana("restore", file, "--data", data)
    assert restored.returncode == 0, restored.stderr

    with Server(data) as again:
        assert again.folder.secret_key() == server.folder.secret_key()
        tokens = [player.headers["Authorization"].split()[1] for player in players]
        returned = [ApiPlayer(again.url, token, players[0].table) for token in tokens]
        assert before <= returned[0].view()["seq"] <= players[0].view()["seq"]
        play_until(returned)
        (record := tmp_path / "record.json").write_bytes(returned[0].get("record").content)
    assert chaikhana("verify", record).returncode == 0


def test_a_backup_of_nothing_is_refused(tmp_path):
    done = chaikhana("backup", tmp_path / "saved.tar", "--data", tmp_path / "mistyped")
    assert (done.returncode, "no database" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_role_needs_shared_services(tmp_path):
    done = chaikhana("serve", "--role", "web", "--data", tmp_path)
    assert (done.returncode, "DATABASE_URL" in done.stderr) == (1, True)


def test_a_web_node_runs_nothing_else_and_shows_its_metrics_to_its_token(server, server_db):
    with web_node(server, CHAIKHANA_METRICS_TOKEN="sesame") as node:
        assert set(node.pids()) == {"web"}
        assert [httpx.get(f"{node.url}/{it}").status_code for it in ("livez", "readyz")] == [
            200
        ] * 2
        players = seat(node)
        mover = players[players[0].view()["turn"]]
        with mover.socket() as socket:
            assert socket.move(f"discard {socket.view['hand'].split()[0]}")["ok"]
            scraped = httpx.get(f"{node.url}/metrics", headers={"Authorization": "Bearer sesame"})
        for url, token in [(node.url, "sesam"), (server.url, "x"), (server.url, "sesame")]:
            refused = httpx.get(f"{url}/metrics", headers={"Authorization": f"Bearer {token}"})
            assert refused.status_code == 404
    families = text_string_to_metric_families(scraped.text)
    figures = {sample.name: sample.value for family in families for sample in family.samples}
    assert figures["chaikhana_socket_moves_total"] == figures["chaikhana_table_sockets"] == 1
    assert figures["chaikhana_live_tables"] >= 1
    assert mover.table not in scraped.text


def test_made_up_host_names_cannot_flood_the_log():
    brief, errors = logs.Brief(), [DisallowedHost(name) for name in ("a.test", "b.test")]
    records = [logging.makeLogRecord({"exc_info": (DisallowedHost, it, None)}) for it in errors]
    assert [brief.filter(record) for record in records] == [True, False]


def test_a_json_log_line_has_the_traceback_and_not_the_request(monkeypatch):
    monkeypatch.setenv("CHAIKHANA_LOG", "JSON")
    about = {"msg": "It %s.", "args": ("broke",), "exc_info": (KeyError, KeyError(), None)}
    record = logging.makeLogRecord(about | {"levelname": "ERROR", "request": "GET /?key=1"})
    line = json.loads(logs.formatter().format(record))
    assert set(line) == {"time", "level", "logger", "process", "message", "traceback"}
    assert (line["level"], line["message"]) == ("ERROR", "It broke.")
