"""Every route, as everyone, against access.txt."""

import json
import re

import pytest
from django.contrib import messages
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import tokens
from accounts.api import Problem
from chaikhana import asgi
from moderation.models import Appeal, Sanction
from tests.security.rows import EVERYONE, Caller, Row, route_of, rows, written
from tests.support.server import PATIENCE
from tests.support.site import browser_of, furnished

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
REFUSALS = (401, 403, 404)
# These say only that the caller has not begun.
NOT_YET = ("not_queued", "not_started")
DOORS = re.compile(r"/sign-(in|up)\?next=")
# The calls that take no notice of a cookie.
WITHOUT_A_CALLER = ("guests", "tokens", "reset-links", "resets", "email-confirmations")


@pytest.fixture
def problems(monkeypatch):
    """A page turns a refusal into a message, so its status is noted as it is raised."""
    statuses, make = [], Problem.__init__

    def noting(self, status, *more, **named):
        statuses.append(status)
        make(self, status, *more, **named)

    monkeypatch.setattr(Problem, "__init__", noting)
    return statuses


def is_refused(row, answer, problems):
    if answer.status_code != 302:
        not_yet = row.is_call and answer.status_code == 404 and answer.json()["code"] in NOT_YET
        return answer.status_code in REFUSALS and not not_yet
    if any(each.level == messages.ERROR for each in messages.get_messages(answer.wsgi_request)):
        return problems[-1] in REFUSALS
    is_held = answer.url == "/sanctions" and not answer.wrote
    is_sent_back = row.path == "/r/<code>/settings" and not answer.wrote
    return bool(DOORS.match(answer.url)) or is_held or is_sent_back


def test_every_route_has_a_row():
    assert {row.path for row in rows()} == set(route_of())
    sockets = {written(str(each.pattern)) for each in asgi.sockets} - {"/"}
    assert {row.path for row in rows(sockets=True)} == sockets


def test_who_may_do_what(site, problems):
    callers, wrong = {who: Caller(site, who) for who in EVERYONE}, []
    for row in rows():
        if row.path.endswith("/decide"):
            # Whoever gave a sanction does not hear its appeal.
            Sanction.objects.update(given_by=None)
            Appeal.objects.get_or_create(sanction_id=site.ids["sanction_id"])
        for who, caller in callers.items():
            problems.clear()
            answer = caller.send(row)
            refused = is_refused(row, answer, problems)
            is_clear = answer.status_code in (200, 201, 204, 302, 409, 422, *REFUSALS)
            if refused == (who in row.allowed) or not is_clear or (refused and answer.wrote):
                wrong.append(f"{row} as {who}: {answer} {problems} {answer.wrote[:1]}")
    assert not wrong, "\n".join(wrong)


def test_other_methods_and_other_sites_change_nothing(site):
    listed, wrong = {str(row) for row in rows()}, []
    callers = {who: Caller(site, who) for who in EVERYONE}
    forged = {who: Caller(site, who, False, enforce_csrf_checks=True) for who in EVERYONE}
    for row in {row.path: row for row in rows()}.values():
        for other in (Row(method, *row[1:]) for method in METHODS):
            for who in [] if str(other) in listed else {"visitor", *row.allowed[:1]}:
                answer = callers[who].send(other)
                is_known = row.is_call and answer.status_code not in (401, 405)
                if answer.wrote or is_known or answer.status_code >= 500:
                    wrong.append(f"{other} as {who}: {answer}")
    for row in rows():
        if row.method != "GET" and row.path.removeprefix("/api/v1/") not in WITHOUT_A_CALLER:
            answer = forged[row.allowed[0]].send(row)
            if answer.status_code != 403 or answer.wrote:
                wrong.append(f"{row} with no CSRF token: {answer}")
    assert not wrong, "\n".join(wrong)


def first_heard(server, address, headers):
    """None if it is closed as not for this caller."""
    with connect(server.url.replace("http", "ws", 1) + address, additional_headers=headers) as line:
        try:
            if address == "/ws/news":
                line.send(json.dumps({"listen": ["notices", "own:1:notices", "access:1"]}))
            return next(filter(None, (json.loads(line.recv(PATIENCE)) for _ in range(3))))
        except ConnectionClosed as closed:
            return {4401: None, 4404: None}[closed.rcvd.code]


def test_who_may_open_which_socket(server, server_db, settings):
    settings.SECRET_KEY = server.folder.secret_key()
    routes = {written(str(each.pattern)): str(each.pattern) for each in asgi.sockets}
    with furnished() as site:
        cookie = f"sessionid={browser_of(site.player).cookies['sessionid'].value}"
        for row in rows(sockets=True):
            address, heard = site.address(routes[row.path]), {}
            for who in EVERYONE:
                player = site.people.get(who)
                bearer = {"Authorization": f"Bearer {tokens.issue(player)}"} if player else {}
                heard[who] = first_heard(server, address, bearer)
            assert {who for who in heard if heard[who]} == set(row.allowed), str(row)

            assert first_heard(server, address, {"Cookie": cookie, "Origin": server.url})
            for origin in ({}, {"Origin": "null"}, {"Origin": "http://elsewhere.test"}):
                assert first_heard(server, address, {"Cookie": cookie} | origin) == heard["visitor"]
            if "tables" in address:
                holding = {who for who in row.allowed if heard[who]["hand"]}
                assert holding == {"player", "opponent"}
            if "news" in address:
                assert heard["player"] == {"listening": ["notices"]}
                assert heard["banned"] == heard["visitor"] == {"listening": []}
