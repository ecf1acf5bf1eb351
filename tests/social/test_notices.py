from datetime import timedelta

import pytest
from django.utils import timezone

from games.tables.seating import start_table
from social import inbox, notices, personal, tasks
from social.models import Notice
from tests.accounts.callers import call, new_players
from tests.social.company import browser_of, friends_for, told

pytestmark = pytest.mark.django_db
KIND = "rooms.invitation"


def inbox_of(player, query=""):
    return call("GET", f"notices?{query}", player).json()


def test_details_stay_text_and_a_name_is_looked_up_when_it_is_read():
    me, other = new_players(2)
    notices.send([me.pk], KIND, url="/r/X", who=other.pk, game="<img src=x> & co")
    other.set_name("Renamed")
    other.save()
    (notice,) = inbox_of(me)["notices"]
    assert notice["html"] == "<bdi>Renamed</bdi> invites you to play &lt;img src=x&gt; &amp; co."
    assert notice["text"] == "Renamed invites you to play <img src=x> & co."
    assert "<img src=x" not in browser_of(me).get("/notices").text
    assert told(other) == []


def test_notices_are_counted_paged_and_read_only_by_their_reader(monkeypatch):
    me, other = new_players(2)
    monkeypatch.setattr(inbox, "PAGE", 2)
    for game in "ABCD":
        notices.send([me.pk, other.pk], KIND, game=game)
    first = inbox_of(me)
    rest = inbox_of(me, f"before={first['next']}")
    assert [each["text"][-2] for each in first["notices"] + rest["notices"]] == list("DCBA")
    assert (first["unread"], rest["next"]) == (4, None)
    oldest = rest["notices"][1]["id"]
    for reader, unread in ((other, 4), (me, 3)):
        assert call("POST", "notices/read", reader, id=oldest).status_code == 204
        assert inbox_of(me)["unread"] == unread
    browser_of(me).get("/notices")
    assert inbox_of(me)["unread"] == 1
    call("POST", "notices/read", me)
    assert (inbox_of(me)["unread"], inbox_of(other)["unread"]) == (0, 4)


def test_an_old_notice_interrupts_nobody_and_an_expired_one_is_gone():
    (me,) = new_players(1)
    notices.send([me.pk], KIND, game="Old")
    Notice.objects.update(sent_at=timezone.now() - inbox.FRESH)
    notices.send([me.pk], KIND, expires_at=timezone.now() - timedelta(seconds=1), game="Gone")
    assert inbox_of(me, "fresh=true") == {"unread": 1, "notices": [], "next": None}
    tasks.tidy()
    assert [each.details for each in Notice.objects.all()] == [{"game": "Old"}]


def test_nobody_is_taken_from_their_table_but_they_are_taken_to_it():
    (me,) = new_players(1)
    notices.send([me.pk], KIND, url="/elsewhere", go=True, game="A")
    assert inbox_of(me)["notices"][0]["go"]
    table = start_table(mode="quick", rules="conquian", players=[me, "regular"])
    notices.send([me.pk], KIND, url=f"/t/{table.id}", go=True, game="A")
    assert [each["go"] for each in inbox_of(me)["notices"]] == [True, False]


def test_a_deleted_player_leaves_no_name_behind():
    (me,) = new_players(1)
    (leaver,) = friends_for(me, 1)
    notices.send([leaver.pk], KIND, who=me.pk, game="Hand")
    personal.erase(me)
    me.delete()
    assert told(leaver) == ["Anonymous invites you to play Hand."]
