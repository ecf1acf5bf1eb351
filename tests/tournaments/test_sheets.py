import csv
import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from accounts import tokens
from accounts.api import Problem
from accounts.models import AuditEntry, Player, Role
from tests.accounts.callers import call, new_players, refusal, staff
from tests.tournaments.events import announced, many_players, play_out, started, told
from tournaments import entering, sheets

SAMPLE = Path(__file__).with_name("sides.csv").read_text(encoding="utf-8")
SIDES = [
    ("Teapots", ["Ava Karim", "Dara"]),
    ("Los Niños", ["José Muñoz", "Begoña"]),
    ("الصقور", ["أحمد", "ليلى"]),
    ("", ["Solo 007"]),
]


def read(data, size=2):
    return [(row.team, row.players) for row in sheets.read(data, size)]


def send(event, organiser, data, query="", kind="text/csv"):
    headers = {"Authorization": f"Bearer {tokens.issue(organiser)}"}
    address = f"/api/v1/events/{event.pk}/import{query}"
    return APIClient().generic("POST", address, data, kind, headers=headers)


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig").replace(b"\n", b"\r\n"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + SAMPLE.replace(",", ";")).encode(),
        ("Newroz Cup,,,\n,,,\n" + SAMPLE.replace("\n", "\n,,,\n")).encode(),
        SAMPLE.replace("team,player 1,player 2", " Name ,PLAYER_1,Partner").encode(),
        SAMPLE.replace("team,player 1,player 2", "الفريق,لاعب ١,لاعب ٢").encode(),
        SAMPLE.replace("Dara", "\u00a0Dara\u200f ").replace("Solo 007", '"=""Solo 007"""').encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    assert read(data) == SIDES


def test_numbered_columns_are_read_in_their_numbers_order():
    assert read(b"player 3,player 1,team,player 2\nC,A,T,B", 4) == [("T", ["A", "B", "C"])]


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("cp1256", 3)])
def test_windows_own_encodings(encoding, line):
    lines = SAMPLE.splitlines()
    assert read(f"{lines[0]}\r\n{lines[line]}\r\n".encode(encoding)) == [SIDES[line - 1]]


@pytest.mark.parametrize(
    "data", [b"", b"Ava,Dara\n", b"PK\x03\x04" + bytes(range(256)), b'player\n"' + b"x" * 200_000]
)
def test_what_is_not_a_sheet_of_players_is_refused(data):
    with pytest.raises(Problem) as refused:
        read(data)
    assert refused.value.code == "unreadable"


def test_an_import_is_previewed_by_row_and_is_all_or_nothing(db):
    organiser, event = staff(Role.ORGANISER), announced()
    players = [Player.objects.create_user(name) for _, names in SIDES for name in names]
    entered, spare, *three = new_players(5)
    entering.enter(event.pk, entered)
    wrong = [
        "x,nobody,,",
        "x,DARA,,",
        f"x,{entered.name},,",
        "x,,,",
        f"{'x' * 31},{spare.name},,",
        f"x,{three[0].name},{three[1].name},,{three[2].name}",
    ]
    bad = (SAMPLE + "\n".join(wrong)).encode()
    report = send(event, organiser, bad).json()
    errors = {row["row"]: " ".join(row["errors"]) for row in report["rows"] if row["errors"]}
    assert (report["errors"], list(errors)) == (6, [6, 7, 8, 9, 10, 11])
    assert errors[7] == "Dara is also in row 2."
    assert refusal(send(event, organiser, bad, "?reason=Club")) == (400, "bad_rows")
    assert refusal(send(event, entered, SAMPLE.encode())) == (403, "not_organiser")
    assert send(event, organiser, SAMPLE.encode()).json()["errors"] == 0
    assert event.entries.count() == 1

    as_curl = "application/x-www-form-urlencoded"
    assert send(event, organiser, SAMPLE.encode(), "?reason=Club", as_curl).json()["imported"]
    assert AuditEntry.objects.latest("id").reason == "Club"
    assert send(event, organiser, SAMPLE.encode()).json()["errors"] == 4
    assert (told(players[0]), event.members.filter(accepted=True).count()) == (["invited"], 1)
    entry = event.entries.get(name="Teapots").pk
    sides = [
        call("POST", f"events/{event.pk}/accept", each, entry=entry).json()["sides"]
        for each in players[:2]
    ]
    assert sides == [0, 1]


def test_the_page_takes_a_sheet_of_a_full_event(db, client, django_assert_max_num_queries):
    organiser, event = staff(Role.ORGANISER), announced(rules="conquian", max_points=500)
    data = "\n".join(["name", *(player.name for player in many_players(1024))]).encode()
    client.force_login(organiser)
    form = {"sheet": SimpleUploadedFile("all.csv", data), "reason": "League"}
    with django_assert_max_num_queries(30):
        assert client.post(f"/events/{event.pk}/import", form).status_code == 302
    assert event.members.count() == 1024


def test_exported_names_stay_text(db):
    event, sides = started(2, prize_unit="=1+1")
    for player, name in zip(
        (*sides[1], *sides[2]), ["-5+3", "007", "@ava", "March 3"], strict=True
    ):
        Player.objects.filter(pk=player.pk).update(name=name)
    event.entries.filter(seed=1).update(name='=HYPERLINK("x");+2')
    event.entries.filter(seed=2).update(name="چایخانە")
    play_out(event)

    def rows(what):
        data = (
            APIClient().get(f"/api/v1/events/{event.pk}/{what}.csv", HTTP_ACCEPT="text/csv").content
        )
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig")))), data

    (_, first, second), data = rows("standings")
    assert first[:4] == ["1", "'=HYPERLINK(\"x\");'+2", "'-5+3", "'007"]
    assert (second[1:4], second[-1]) == (["چایخانە", "'@ava", "'March 3"], "-100")
    assert [players for _, players in read(data)] == [["-5+3", "007"], ["@ava", "March 3"]]
    prizes, _ = rows("prizes")
    assert prizes[1][:3] == ["1", "500", "'=1+1"]
    assert prizes[3] == ["3", "100", "'=1+1", "A tea set", "", "", "", ""]
