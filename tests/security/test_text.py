"""What people type stays text, and what a table hides stays hidden, at every address."""

import csv
import io
import re
import zipfile
from base64 import b64encode

from django.db.models import CharField, F, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.models import Player
from games.tables import replica, services
from games.tables.models import Table, now_ms
from moderation import banner
from tests.security.rows import Caller, rows
from tests.support.site import MARKUP, OVERRIDE, browser_of

READERS = ["player", "administrator", "banned"]
FRESH_EACH_TIME = re.compile(r'(csrfmiddlewaretoken" value|nonce)="[^"]+"|"token": "\w+"')


def text_of(answer):
    if answer["Content-Type"] != "application/zip":
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_markup_overrides_and_formulas_stay_text(site, monkeypatch):
    # No name can hold markup. If one ever did, it would still be text.
    marked = Concat(Value(MARKUP), F("pk"), output_field=CharField())
    Player.objects.exclude(pk=site.rival.pk).update(name=marked)
    monkeypatch.setattr(banner, "shown", banner.stored)
    escaped, cells = set(), []
    addresses = [each for route, each in site.addresses().items() if route != "api/v1/schema"]
    addresses += [f"/api/v1/chat/table:{site.ids['table_id']}"]
    for client in (browser_of(site.people[who]) for who in READERS):
        for address in addresses:
            answer = client.get(address)
            if answer.status_code != 200:
                continue
            text, kind = text_of(answer), answer["Content-Type"]
            assert OVERRIDE not in text, address
            assert "\\u202e" not in text, address
            assert answer["X-Content-Type-Options"] == "nosniff", address
            if kind.startswith("text/html"):
                assert "<img src=x" not in text, address
                assert "unsafe" not in answer["Content-Security-Policy"], address
                escaped |= {address} if text.count("&lt;img src=x") > 2 else set()
            elif kind.startswith("text/csv"):
                cells += [cell for line in csv.reader(io.StringIO(text)) for cell in line]
            elif address == "/api/v1/notices":
                assert all("<img" not in each["html"] for each in answer.json()["notices"])
    assert len(escaped) > 30
    assert any("=1+1" in cell for cell in cells)
    assert [each for each in cells if re.match(r"\s*[=+@]|-\D", each)] == []


def test_leak_other_hands_give_everyone_else_the_same_bytes(site, monkeypatch):
    """The live table is dealt again from another secret. Only its own players can tell."""
    now, ms, table = timezone.now(), now_ms(), Table.objects.filter(pk=site.ids["table_id"])
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(replica, "now_ms", lambda: ms)
    callers = {who: Caller(site, who) for who in ("player", "visitor", "administrator")}
    # The calls for finished matches are asked about the live one too.
    live = {"finished": site.ids["table_id"], "channel": f"table:{site.ids['table_id']}"}
    about_tables = re.compile(r"table|watch|players|export|event|chat|notices|desk|me$|^/$")

    def read():
        return {
            (who, row.path): FRESH_EACH_TIME.sub("", text_of(caller.send(row, **live)))
            for row in rows()
            if row.method == "GET" and about_tables.search(row.path)
            for who, caller in callers.items()
            if who in row.allowed and (row.is_call or who != "visitor")
        }

    def dealt():
        with services.opened(site.ids["table_id"]) as opened:
            public = opened.view(None)
            return public, [opened.view(seat)["hand"] for seat in range(4)]

    secret, (public, hands), before = bytes(table.get().secret), dealt(), read()
    everything = "".join(before.values())
    for hidden in (secret.hex(), b64encode(secret).decode(), *hands[1:], site.player.password):
        assert hidden not in everything

    # One that turns up the same Cap.
    for number in range(5000):
        table.update(secret=number.to_bytes(len(secret)))
        if dealt()[0] == public:
            break
    assert dealt()[1] != hands
    after = read()
    assert {key for key in before if before[key] != after[key]} == {
        ("player", "/t/<table_id>"),
        ("player", "/api/v1/tables/<table_id>"),
        ("player", "/api/v1/tables/<table_id>/arrangement"),
    }
