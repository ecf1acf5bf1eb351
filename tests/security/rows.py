"""Reads access.txt, and sends its rows."""

import copy
import json
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import connection, transaction

from accounts import tokens
from games.rooms import forms
from tests.accounts.callers import PASSWORD, TOTP_SECRET, code_for
from tests.support.site import browser_of, routes

SIGNED_UP = ["player", "opponent", "moderator", "organiser", "administrator"]
GROUPS = {"signed_up": SIGNED_UP, "signed_in": [*SIGNED_UP, "guest"]}
GROUPS["public"] = [*GROUPS["signed_in"], "visitor"]
EVERYONE = [*GROUPS["public"], "banned"]
EVENT_FORM = {"name": "Cup", "starts_at": "2099-03-21T20:00", "rules": "erbil", "zone": "UTC"}
EVENT_FORM |= {"prizes": "100 + tea", "draw": "20", "max_sides": "8"}
FORM = "application/x-www-form-urlencoded"


class Row(NamedTuple):
    method: str
    path: str
    sent: list[str]
    allowed: list[str]

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def is_call(self):
        return self.path.startswith("/api/")


def written(route):
    return "/" + re.sub(r"<\w+:", "<", route)


@cache
def route_of():
    return {written(route): route for route in routes()}


def rows(sockets=False):
    allowed = None
    for line in Path(__file__).with_name("access.txt").read_text().splitlines():
        if line.startswith("["):
            allowed = [who for word in line[1:-1].split() for who in GROUPS.get(word, [word])]
        elif line and not line.startswith("#") and line.startswith("SOCKET") == sockets:
            methods, path, *sent = line.split()
            for each in dict.fromkeys(re.sub(r"\[(.*)\]", kept, path) for kept in ("", r"\1")):
                yield from (Row(method, each, sent, allowed) for method in methods.split(","))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Caller:
    """One of the site's people, with a cookie for pages and a token for calls."""

    def __init__(self, site, who, by_token=True, **options):
        self.site, self.player = site, site.people.get(who)
        self.client = browser_of(self.player, raise_request_exception=False, **options)
        self.headers = {}
        if self.player and by_token:
            self.headers = {"Authorization": f"Bearer {tokens.issue(self.player)}"}

    def fields(self, row):
        values = self.site.ids | {"password": PASSWORD, "totp_secret": TOTP_SECRET}
        values["confirmation"] = "delete" if self.player == self.site.guest else PASSWORD
        values["totp"] = json.dumps(code_for())
        found = {}
        for word in row.sent:
            if word == "$room_form":
                found |= forms.fields(forms.usual_terms(None))
            elif word == "$event_form":
                found |= EVENT_FORM
            else:
                name, _, text = Template(word).substitute(values).partition("=")
                is_json = re.fullmatch(r'true|false|[1-9]\d*|0|[\[{"].*', text) and name != "code"
                found[name] = json.loads(text) if is_json or text.startswith('"') else text
        return found

    def send(self, row, fields=None, **instead):
        """Whatever it does is undone. The answer has the statements that it `wrote`."""
        address = self.site.address(route_of()[row.path], **instead)
        fields = self.fields(row) if fields is None else fields
        body, kind = "", "application/json" if row.is_call else FORM
        if row.method == "GET":
            address += f"?{_form(fields)}"
        elif row.is_call and row.path.endswith("/import"):
            body = "player 1,player 2\nOne,Other"
        else:
            body = json.dumps(fields) if row.is_call else _form(fields)
        cookies, headers = copy.deepcopy(self.client.cookies), self.headers if row.is_call else {}
        with undone(), _writes() as wrote:
            answer = self.client.generic(row.method, address, body, kind, headers=headers)
        self.client.cookies, answer.wrote = cookies, wrote
        return answer


def _form(fields):
    texts = {name: json.dumps(v) if isinstance(v, dict) else v for name, v in fields.items()}
    return urlencode(texts, doseq=True, errors="surrogatepass")


@contextmanager
def _writes():
    """Those that were not rolled back, but for the caller's own session."""
    wrote, marks = [], {}

    def note(execute, sql, *more):
        if sql.startswith("SAVEPOINT"):
            marks[sql.split()[-1]] = len(wrote)
        elif sql.startswith("ROLLBACK TO"):
            del wrote[marks[sql.split()[-1]] :]
        done = execute(sql, *more)
        is_write = sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
        if is_write and more[-1]["cursor"].rowcount and "django_session" not in sql:
            wrote.append(sql)
        return done

    with connection.execute_wrapper(note):
        yield wrote
