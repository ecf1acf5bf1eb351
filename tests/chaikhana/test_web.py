import asyncio
import logging
import re
import socket

import httpx
import pytest
from django.db import OperationalError
from django.urls import path
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from chaikhana import logs, views
from chaikhana.asgi import REQUEST_THREADS
from chaikhana.bodies import WholeBodies
from chaikhana.celery import broker_url

JSON = {"Content-Type": "application/json"}

urlpatterns = [path("api/v1/bug", lambda request: 1 / 0)]
handler500 = views.server_error


@pytest.fixture
def http(server):
    told = len(server.log)
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client
    assert "Traceback" not in server.log[told:]


def test_health(http):
    assert http.get("/healthz").json() == {"database": True, "valkey": True}


def test_health_says_which_part_is_down(db, client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (503, {"database": True, "valkey": False})


def test_the_schema_is_open_json_and_compressed(http):
    answer = http.get("/api/v1/schema")
    assert answer.headers["Content-Type"] == "application/json"
    assert answer.headers["Content-Encoding"] == "gzip"
    assert "/api/v1/guests" in answer.json()["paths"]


def test_static_files_are_compressed_and_cached_for_good(http):
    style = re.search(r'href="(/static/[^"]+\.css)"', http.get("/").text)[1]
    answer = http.get(style, headers={"Accept-Encoding": "br"})
    assert answer.headers["Content-Encoding"] == "br"
    assert "immutable" in answer.headers["Cache-Control"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unknown_call_is_answered_in_json(http, method):
    answer = http.request(method, "/api/v1/nothing")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")
    assert http.request(method, "/nothing").headers["Content-Type"].startswith("text/html")


def test_an_unknown_host_is_told_what_to_set(http, server):
    answer = http.get("/api/v1/me", headers={"Host": "unknown.test"})
    assert (answer.status_code, answer.json()["code"]) == (400, "unknown_host")
    assert "unknown.test" in server.log


@pytest.mark.urls(__name__)
def test_a_bug_is_answered_in_json_and_logged(client, caplog):
    client.raise_request_exception = False
    answer = client.get("/api/v1/bug")
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    assert "ZeroDivisionError" in caplog.text


def test_a_chunked_body_is_read(http):
    chunks = iter([b'{"username": "chunked",', b' "password": "tea with two sugars"}'])
    assert http.post("/api/v1/players", content=chunks, headers=JSON).json()["name"] == "chunked"


@pytest.mark.parametrize("framed", [b"".join, iter])
def test_an_oversized_body_is_refused(http, framed):
    answer = http.post("/api/v1/players", content=framed([b" " * 8192] * 256), headers=JSON)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert http.get("/healthz").status_code == 200


def test_stalled_uploads_hold_no_threads(http, server):
    head = b"POST /sign-up HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(REQUEST_THREADS)]
    for each in stalled:
        each.sendall(head)
    assert http.get("/healthz").status_code == 200
    for each in stalled:
        with each, pytest.raises(BlockingIOError):
            each.recv(1, socket.MSG_DONTWAIT)


def test_a_body_that_never_comes_is_given_up_on():
    sent = asyncio.Queue()
    asyncio.run(
        WholeBodies(None, lambda path: 99, seconds=0)(
            {"headers": [], "path": "/"}, asyncio.Event().wait, sent.put
        )
    )
    assert sent.get_nowait()["status"] == 408


def test_an_unknown_socket_is_refused(http, server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/ws/nothing")


def test_an_outage_is_logged_once_and_a_bug_every_time():
    def record(error):
        return logging.makeLogRecord({"msg": "failed", "exc_info": (type(error), error, None)})

    brief, first = logs.Brief(), record(OperationalError("gone\nHint"))
    assert brief.filter(first)
    assert (first.getMessage(), first.exc_info) == ("OperationalError: gone", None)
    assert not brief.filter(record(OperationalError("gone")))
    assert [brief.filter(record(KeyError())) for _ in range(2)] == [True, True]


def test_celery_is_given_the_same_valkey():
    assert broker_url("unix:///run/v.sock?db=3") == "redis+socket:///run/v.sock?virtual_host=3"
    assert broker_url("rediss://cache:6380/2") == "rediss://cache:6380/2"
