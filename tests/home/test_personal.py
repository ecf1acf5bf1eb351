"""Export and deletion, across every app."""

import io
import json
from datetime import timedelta
from functools import partial
from zipfile import ZipFile

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import tokens
from accounts.limits import Limit
from accounts.models import Player
from games.engine.record import verify
from games.rules import find
from games.stats import counting
from games.stats.models import Line
from games.tables.models import Seat, Table
from games.tables.seating import start_table
from home.data import archive, deletion
from home.data.holders import holders
from matchmaking import ladder, ledger
from matchmaking.modes import RANKED
from tests.accounts.callers import PASSWORD, call, new_players, refusal
from tests.games.stats.matches import BOTS, close, finished, played
from tests.home.company import befriend
from tests.home.reading import words
from tests.matchmaking.matches import at_once
from tests.support.tables import start_duplicate, start_paired

pytestmark = pytest.mark.django_db

SHORT = {"options": {"rounds": 1}}


@pytest.fixture(autouse=True)
def quick_passwords_and_fresh_limits(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for limit in (archive.EXPORTS, deletion.ATTEMPTS):
        limit.bucket.cache_clear()


@pytest.fixture
def ava(quick_passwords_and_fresh_limits):
    return Player.objects.create_user("Avesta", PASSWORD)


def unzipped(answer):
    assert (answer.status_code, answer["Content-Type"]) == (200, "application/zip")
    files = ZipFile(io.BytesIO(answer.content))
    return {name: files.read(name).decode() for name in files.namelist()}


def test_every_model_that_points_at_a_player_is_exported_or_says_why_not(ava):
    with CaptureQueriesContext(connection) as made:
        unzipped(archive.download(ava))
    asked = " ".join(query["sql"] for query in made)
    withheld = {model for app in holders().values() for model in getattr(app, "WITHHELD", {})}
    pointing = {
        field.related_model
        for field in Player._meta.get_fields(include_hidden=True)
        if field.auto_created and (field.one_to_many or field.one_to_one)
    }
    assert Seat in pointing
    missed = {each for each in pointing - withheld if f'"{each._meta.db_table}"' not in asked}
    assert not missed, sorted(model._meta.label for model in missed)


def test_an_export_has_finished_records_and_no_secret(ava):
    token = tokens.issue(ava)
    done = played([ava, *new_players(3)], **SHORT)
    played(new_players(4), **SHORT)
    counting.catch_up()
    eight = [[ava, *new_players(3)], new_players(4)]
    here, there = start_duplicate(mode="tournament", rules="quick", players=eight)
    close(here, totals=[0, 0], winners=[], sides=[0, 1, 0, 1])
    live = start_table(mode="quick", rules="quick", players=[ava, *BOTS])

    files = unzipped(call("GET", "me/export", token))
    assert set(files) == {"data.json", f"records/{done.id}.json"}
    verify(find, json.loads(files[f"records/{done.id}.json"]))
    data = json.loads(files["data.json"])
    assert set(holders()) < set(data)
    assert [seat["table"] for seat in data["tables"]["seats"]] == [done.id, here.id, live.id]
    assert [each["table"] for each in data["stats"]["matches"]] == [done.id]
    everything = "".join(files.values())
    assert ava.name in everything
    for secret in (live.secret.hex(), there.secret.hex(), ava.password, token):
        assert secret not in everything


def test_a_long_history_comes_in_parts(client, ava, monkeypatch):
    monkeypatch.setattr(archive, "RECORDS_A_PART", 2)
    names = [f"records/{played([ava, *BOTS], **SHORT).id}.json" for _ in range(3)]
    client.force_login(ava)
    assert "Download part 2 of 2" in words(client.get("/account/export"))
    assert set(unzipped(client.post("/account/export"))) == {"data.json", *names[:2]}
    second = call("GET", "me/export?part=2", ava)
    assert (list(unzipped(second)), second["Chaikhana-Parts"]) == (names[2:], "2")
    assert refusal(call("GET", f"me/export?part={10**30}", ava)) == (404, "not_found")
    assert refusal(call("GET", "me/export?part=0", ava)) == (400, "invalid")


def test_exports_and_guesses_are_limited(client, ava, monkeypatch):
    monkeypatch.setattr(archive, "EXPORTS", Limit(rate=1e-6, burst=1))
    monkeypatch.setattr(deletion, "ATTEMPTS", Limit(rate=1e-6, burst=1))
    assert call("GET", "me/export", ava).status_code == 200
    assert refusal(call("GET", "me/export", ava)) == (429, "throttled")
    client.force_login(ava)
    assert "Too many downloads" in words(client.post("/account/export"), 429)
    assert call("POST", "me/deletion", ava, confirm="a guess").status_code == 403
    assert refusal(call("POST", "me/deletion", ava, confirm=PASSWORD)) == (429, "throttled")


def test_visitors_have_nothing_to_take_or_delete(client):
    assert call("GET", "me/export").status_code == call("POST", "me/deletion").status_code == 401
    for path in ("/account/export", "/account/delete"):
        assert client.post(path).url == f"/sign-in?next={path}"


def test_deleting_takes_the_password(client, ava):
    client.force_login(ava)
    for wrong in ("", "delete", "\0"):
        assert "not your password" in words(client.post("/account/delete", {"confirm": wrong}))
    assert refusal(call("POST", "me/deletion", ava, confirm=[])) == (400, "invalid")
    (elsewhere := Client()).force_login(ava)
    token = tokens.issue(ava)

    page = client.post("/account/delete", {"confirm": PASSWORD}, follow=True)
    assert "Your account is deleted." in words(page)
    assert not get_user(client).is_authenticated
    assert not get_user(elsewhere).is_authenticated
    assert call("GET", "me", token).status_code == 401
    assert client.get("/players/Avesta").status_code == 404


def test_a_guest_types_a_word():
    guest = Player.objects.create_guest()
    assert refusal(call("POST", "me/deletion", guest, confirm="yes")) == (403, "not_confirmed")
    assert call("POST", "me/deletion", guest, confirm=" Delete ").status_code == 204
    assert not Player.objects.exists()


def test_a_banned_player_may_do_both(client, ava):
    Player.objects.update(banned_until=timezone.now() + timedelta(days=1))
    client.force_login(ava)
    assert "data.json" in unzipped(client.post("/account/export"))
    assert client.get("/account/delete").status_code == 200
    assert "data.json" in unzipped(call("GET", "me/export", ava))
    assert call("POST", "me/deletion", ava, confirm=PASSWORD).status_code == 204


def test_the_others_keep_their_records_whole_and_anonymous(client, ava):
    four = [ava, *new_players(3)]
    partner = four[2]
    befriend(ava, partner)
    done = played(four, **SHORT)
    for _ in range(6):
        close(start_paired(RANKED, four), totals=[9, 0], winners=[0], sides=[0, 1, 0, 1])
        ledger.catch_up()
    counting.catch_up()
    live = start_table(mode="quick", rules="quick", players=four)
    before, points = call("GET", f"players/{partner.name}").json(), ladder.history(partner)

    deletion.delete(ava.pk)
    connection.check_constraints()

    after = call("GET", f"players/{partner.name}").json()
    assert (after["modes"], ladder.history(partner)) == (before["modes"], points)
    assert after["ranked"]["points"] == before["ranked"]["points"]
    matches = call("GET", f"players/{partner.name}/matches").json()["matches"]
    assert [each["partners"] for each in matches] == [[{"seat": 0, "name": None, "bot": None}]] * 7
    verify(find, call("GET", f"tables/{done.id}/record").json())
    assert call("GET", f"tables/{live.id}", partner).json()["status"] == ["left", *["here"] * 3]
    client.force_login(partner)
    for path in (
        *("/", "/watch", "/leaderboard", f"/players/{partner.name}"),
        *(f"/after/{done.id}", f"/t/{done.id}/replay", f"/api/v1/tables/{done.id}/record"),
    ):
        page = client.get(path)
        assert (page.status_code, "Avesta" in page.text) == (200, False), path
    assert "A former player" in words(client.get(f"/players/{partner.name}"))
    assert not any("Avesta" in str(app.export(partner)) for app in holders().values())


@pytest.mark.django_db(transaction=True)
def test_a_deletion_races_the_count_and_itself(ava):
    four = [ava, *new_players(3)]
    for _ in range(3):
        finished(four)
    at_once(counting.catch_up, *[partial(deletion.delete, ava.pk)] * 2)
    assert (Player.objects.count(), Table.objects.count(), Line.objects.count()) == (3, 3, 9)


def test_a_deletion_finds_every_row_by_an_index():
    """Or else it reads whole tables, while it holds the ledger's lock."""
    with connection.cursor() as cursor:
        cursor.execute("""
            SELECT conrelid::regclass || '.' || attname FROM pg_constraint
            JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
            WHERE confrelid = 'accounts_player'::regclass AND NOT EXISTS (
                SELECT FROM pg_index WHERE indrelid = conrelid AND indkey[0] = attnum
            )
        """)
        assert cursor.fetchall() == []
