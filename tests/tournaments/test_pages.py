import re
from datetime import timedelta

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, Role
from games.chat import channels
from social import notices
from social.models import Notice
from tests.accounts.callers import call, new_players, refusal, staff
from tests.tournaments.events import announced, on, places, play_out, shift, started, tick, win
from tournaments import drawing, showcase
from tournaments.models import Event

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Friday <b>Cup</b>",
    "rules": "konkan",
    "konkan.options.partners": "true",
    "format": "swiss",
    "zone": "Asia/Baghdad",
    "starts_at": "2040-03-21T20:00",
    "repeat": "weekly",
    "max_sides": " ١٦ ",
    "draw": "20",
    "prizes": "250,000\n\n١٠٠٬٠٠٠ + A tea set\n2 kilos of tea",
    "prize_unit": "IQD",
    "public": "on",
}


def text(client, address):
    answer = client.get(address)
    assert answer.status_code == 200, address
    return answer.text


def test_the_form_announces_and_edits_an_event(client):
    assert client.get("/events/new").status_code == 302
    client.force_login(new_players(1)[0])
    assert client.post("/events/new", FORM).status_code == 403
    client.force_login(staff(Role.ORGANISER))
    assert 'value="erbil" selected' in text(client, "/events/new")
    for wrong, field in (
        ({"prizes": "12.50"}, "prizes"),
        ({"starts_at": ""}, "starts_at"),
        ({"draw": "1"}, "draw"),
        ({"name": "\x00"}, "name"),
        ({"konkan.options.partners": "7"}, "__all__"),
        ({"rules": "poker"}, "__all__"),
    ):
        assert list(client.post("/events/new", FORM | wrong).context["form"].errors) == [field]
    assert not Event.objects.exists()

    page = client.post("/events/new", FORM, follow=True).text
    event = Event.objects.get()
    assert "Friday &lt;b&gt;Cup" in page
    assert (event.side_size, event.max_sides, event.clock["draw"]) == (2, 16, 20)
    assert event.starts_at.isoformat() == "2040-03-21T17:00:00+00:00"
    prizes = ["250,000 IQD", "100,000 IQD + A tea set", "2 kilos of tea"]
    assert list(map(str, event.prizes.all())) == prizes

    edit = client.get(f"/events/{event.pk}/edit")
    assert re.findall(r'<option value="(\w+/\w+)" selected>', edit.text) == ["Asia/Baghdad"]
    shown = edit.context["form"].initial
    again = {name: value for name, value in shown.items() if isinstance(value, str | int)}
    assert client.post(f"/events/{event.pk}/edit", again | {"reason": "Same"}).status_code == 302
    revised = Event.objects.get()
    assert (revised.starts_at, revised.options, revised.clock) == (
        event.starts_at,
        event.options,
        event.clock,
    )
    assert list(map(str, revised.prizes.all())) == prizes


def test_a_player_enters_and_an_organiser_rules_from_the_pages(client):
    event, (ava, dara) = announced(), new_players(2)
    address = f"/events/{event.pk}"
    assert client.post(f"{address}/enter").url.startswith("/sign-in")
    client.force_login(ava)
    page = client.post(f"{address}/enter", {"partners": "nobody"}, follow=True).text
    assert "There is no player called nobody." in page
    assert (
        "Looking for a partner"
        in client.post(f"{address}/enter", {"partners": " "}, follow=True).text
    )
    assert ava.name in text(client, f"{address}?tab=entrants")
    assert dara.name not in text(client, f"{address}?tab=entrants")

    event, _ = started(2)
    client.force_login(staff(Role.ORGANISER))
    form = {"match": "main-1-1", "winner": "2", "score": ["", ""], "reason": "Agreed"}
    answer = client.post(f"/events/{event.pk}/correct", form, follow=True)
    assert (answer.redirect_chain[0][0], places(event)) == (
        f"/events/{event.pk}/matches/main-1-1",
        [2, 1],
    )
    assert "Agreed" in text(client, f"/events/{event.pk}/manage")


@pytest.mark.parametrize("format", ["single", "double", "swiss"])
def test_every_page_and_notice_draws_during_and_after_an_event(client, format):
    event, sides = started(5, format=format, duplicate=format == "double")
    address = f"/events/{event.pk}"
    client.force_login(sides[4][0])
    assert "Go to your table" in text(client, address)
    assert ("/t/" in text(client, f"{address}/matches/{on(event)[0]}")) == (format != "double")
    play_out(event)
    for query in ("", "?tab=standings", "?tab=about", "?section=lower", "?section=%00&tab=x"):
        assert "Champion" in text(client, address + query)
    for match in event.matches.all()[:4]:
        assert bool(match.table_id) == ("/replay" in text(client, f"{address}/matches/{match}"))
    for missing in ("?page=0", "/matches/main-9-9", "/matches/x"):
        assert client.get(address + missing).status_code == 404
    assert event.name in text(client, "/events?past")
    assert all(event.name in notices.worded(notice) for notice in Notice.objects.all())


def test_a_large_bracket_is_drawn_a_section_at_a_time_in_the_same_queries(client, monkeypatch):
    monkeypatch.setattr("tournaments.calling.call", lambda event: False)
    counts = []
    for count in (4, 200):
        event, sides = started(count, format="double", rules="conquian")
        client.force_login(sides[count][0])
        with CaptureQueriesContext(connection) as queries:
            page = text(client, f"/events/{event.pk}")
        counts.append(len(queries))
        assert re.search(r'class="bout-side you"', page)
    assert counts[1] <= counts[0]
    sections = drawing.draw(event, None, [])["sections"]
    assert all(len(slots) <= drawing.TALLEST for each in sections for slots in each.slots.values())
    assert all(any(each.holds(match.key) for each in sections) for match in event.matches.all())


def test_an_event_by_link_is_shown_only_to_those_who_have_the_link(client):
    event, sides = started(2, public=False)
    player, table = sides[1][0], on(event)[0].table_id
    assert showcase.featured() is None
    assert call("GET", "events").json()["results"] == []
    assert [each["id"] for each in call("GET", "events", player).json()["results"]] == [event.pk]
    assert call("GET", f"events/{event.pk}").status_code == 200
    assert client.get(f"/events/at/{table}").url == "/events"
    client.force_login(player)
    assert client.get(f"/events/at/{table}").url == f"/events/{event.pk}"

    win(event, 1)
    shelf = Template("{% load tournaments %}{% trophy_shelf player %}").render(
        Context({"player": player})
    )
    assert "Champion" in shelf
    assert event.pk not in shelf + call("GET", f"trophies?player={player.name}").text


def test_the_home_card_is_for_an_event_that_is_open_or_live():
    later = announced(opens_at="2040-01-01 10:00", starts_at="2040-01-01 12:00")
    assert (later.stage, showcase.featured()) == ("announced", None)
    live, _ = started(2)
    assert showcase.featured() == live
    entering = announced(
        closes_at=(live.starts_at + timedelta(minutes=30)).isoformat(), prize_unit="IQD"
    )
    card = Template('{% include "tournaments/card.html" %}').render(
        Context({"event": showcase.featured()})
    )
    assert "500 IQD" in card
    shift(entering, timedelta(minutes=40))
    assert (tick(entering).stage, showcase.featured()) == ("closed", live)


def test_reading_calls_filter_page_and_refuse_nonsense():
    event, _ = started(5)
    base = f"events/{event.pk}"

    def keys(query):
        return [each["key"] for each in call("GET", f"{base}/matches?{query}").json()["results"]]

    assert keys("seed=1") == ["main-1-1", "main-2-1"]
    assert keys("part=main&round=2") == ["main-2-1", "main-2-2"]
    assert keys("page=2") == []
    assert [each["seed"] for each in call("GET", f"{base}/entries").json()["results"]] == [
        1,
        2,
        3,
        4,
        5,
    ]
    for wrong in ("matches?round=99999999999", "entries?page=x", "standings?page=-1"):
        assert refusal(call("GET", f"{base}/{wrong}")) == (400, "invalid")
    assert refusal(call("GET", "events/nothing")) == (404, "not_found")
    assert refusal(call("POST", "events/nothing/enter", *new_players(1))) == (404, "not_found")


def test_who_may_talk_in_an_events_chat():
    event, sides = started(2)
    (watcher,) = new_players(1)
    voices = [
        channels.granted(event.topic, each)
        for each in (None, Player.objects.create_guest(), watcher)
    ]
    assert voices == ["listen", "listen", "text"]
    assert channels.granted("event:nothing", watcher) is None
    said = [
        call("POST", f"chat/{event.topic}", each, text="Throw the 7")
        for each in (watcher, sides[1][0])
    ]
    assert [answer.status_code < 300 for answer in said] == [True, False]
    assert "Throw the 7" not in call("GET", f"chat/{event.topic}", sides[1][0]).text
