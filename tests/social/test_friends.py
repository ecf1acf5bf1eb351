from datetime import timedelta
from functools import partial
from urllib.parse import quote

import pytest
from django.db import IntegrityError, connection
from django.db.models import F
from django.template import RequestContext, Template
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.tables.seating import start_table
from social import barriers, circle, friends, personal, presence, tasks
from social.models import Friendship
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import at_once
from tests.social.company import browser_of, friends_for, told

pytestmark = pytest.mark.django_db


def names(player, which):
    return [each["name"] for each in call("GET", "friends", player).json()[which]]


def test_a_request_is_sent_once_accepted_and_ended():
    a, b = new_players(2)
    for _ in range(2):
        assert call("PUT", f"friends/{b.name.upper()}", a).json()["state"] == "asked"
    assert (names(a, "asked"), names(b, "asking")) == ([b.name], [a.name])
    assert told(b) == [f"{a.name} wants to be your friend."]
    assert not friends.are_friends(a.pk, b.pk)

    assert call("PUT", f"friends/{a.name}", b).json()["state"] == "friend"
    assert (told(a), told(b)) == ([f"{b.name} is now your friend."], [])
    assert (list(friends.friends_of(a.pk)), list(friends.friends_of(b.pk))) == ([b.pk], [a.pk])

    assert call("DELETE", f"friends/{a.name}", b).json()["state"] is None
    assert names(a, "friends") == names(b, "friends") == []


def test_a_cancelled_request_takes_its_notice_and_an_old_one_lapses():
    a, b, c = new_players(3)
    friends.befriend(a, b)
    friends.part(a, b)
    assert told(b) == []
    friends.befriend(a, c)
    (old_friend,) = friends_for(a, 1)
    Friendship.objects.update(since=F("since") - friends.REQUEST_LASTS - timedelta(seconds=1))
    tasks.tidy()
    assert (names(c, "asking"), names(a, "friends")) == ([], [old_friend.name])


def test_a_block_ends_a_friendship_and_looks_like_being_ignored():
    blocker, ignorer, pest = new_players(3)
    friends.befriend(pest, blocker)
    friends.befriend(blocker, pest)
    assert call("PUT", f"blocks/{pest.name}", blocker).json()["blocked"]
    assert not friends.are_friends(blocker.pk, pest.pk)
    assert friends.blocked_pairs([pest.pk, blocker.pk, ignorer.pk]) == {(blocker.pk, pest.pk)}

    def answers(other):
        asked = call("PUT", f"friends/{other.name}", pest)
        found = call("GET", f"people?name={other.name}", pest)
        return asked.status_code, (asked.text + found.text).replace(other.name, "")

    assert answers(blocker) == answers(ignorer)
    assert names(pest, "asked") == [ignorer.name, blocker.name]
    assert personal.export(pest)["barriers"] == personal.export(blocker)["friends"] == []
    assert (names(blocker, "asking"), told(blocker)) == ([], [])
    assert refusal(call("PUT", f"friends/{pest.name}", blocker)) == (409, "blocked")

    assert [each["name"] for each in call("GET", "blocks", blocker).json()["players"]] == [
        pest.name
    ]
    call("DELETE", f"blocks/{pest.name}", blocker)
    assert (names(blocker, "asking"), call("GET", "blocks", blocker).json()["players"]) == ([], [])


def test_only_friends_see_who_is_online_or_playing(monkeypatch):
    me, stranger = new_players(2)
    away, playing, online = friends_for(me, 3)
    friends.befriend(me, stranger)
    presence.see([online.pk, playing.pk, stranger.pk])
    start_table(mode="quick", rules="conquian", players=[playing, "regular"])
    answer = call("GET", "friends", me).json()
    assert [(each["name"], each["presence"]) for each in answer["friends"]] == [
        (online.name, "online"),
        (playing.name, "playing"),
        (away.name, "offline"),
    ]
    assert answer["asked"] == [{"name": stranger.name}]
    assert presence.online_count() >= 3
    monkeypatch.setattr(presence, "ONLINE_S", 0)
    assert (presence.online([online.pk]), presence.online_count()) == (set(), 0)


def test_without_valkey_nobody_is_online_and_the_page_opens(settings, tmp_path):
    (me,) = new_players(1)
    (friend,) = friends_for(me, 1)
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    presence.see([friend.pk])
    assert "Offline" in browser_of(me).get("/friends").text


def test_a_name_is_found_as_people_type_it():
    (me,) = new_players(1)
    kurd = Player.objects.create_user("کاروان 12")
    for typed in ("كاروان ١٢", " كارو"):
        found = call("GET", f"people?name={quote(typed)}", me).json()["players"]
        assert [each["name"] for each in found] == [kurd.name]
    assert call("PUT", f"friends/{quote('كاروان ١٢')}", me).json()["name"] == kurd.name
    assert call("GET", "people?name=%25", me).json()["players"] == []


def test_bad_input_is_refused_and_changes_nothing():
    (me,) = new_players(1)
    for group in ("friends", "blocks", "mutes"):
        assert refusal(call("PUT", f"{group}/{me.name}", me)) == (400, "yourself")
        for name in ("nobody", "%00", "x" * 3000):
            assert refusal(call("PUT", f"{group}/{name}", me)) == (404, "no_such_player")
        assert call("PUT", f"{group}/{me.name}").status_code == 401
    for path in ("people", "people?name=%00", f"blocks?before={10**30}", "notices?before=x"):
        assert refusal(call("GET", path, me)) == (400, "invalid")
    page = browser_of(me)
    assert page.get("/friends?name=%00<b>").status_code == 200
    assert page.get("/notices?before=x").status_code == 400
    assert page.post("/friends/change", {"deed": "eat"}).status_code == 400
    away = {"deed": "block", "name": "\0", "next": "//example.org/"}
    assert page.post("/friends/change", away).url == "/friends"


def test_requests_and_friends_are_limited(monkeypatch, clock):
    me, other, last = new_players(3)
    for _ in range(30):
        friends.befriend(me, other)
        friends.part(me, other)
    assert refusal(call("PUT", f"friends/{other.name}", me)) == (429, "throttled")
    clock.now += 600
    monkeypatch.setattr(friends, "MOST_ASKED", 1)
    friends.befriend(me, other)
    assert refusal(call("PUT", f"friends/{last.name}", me)) == (409, "too_many")
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    friends_for(me, 1)
    assert refusal(call("PUT", f"friends/{me.name}", other)) == (409, "too_many")


def test_the_blocked_are_paged(monkeypatch):
    me, *others = new_players(4)
    monkeypatch.setattr(circle, "PAGE", 2)
    for other in others:
        barriers.mute(me, other)
    first = call("GET", "mutes", me).json()
    rest = call("GET", f"mutes?before={first['next']}", me).json()
    listed = [each["name"] for each in first["players"] + rest["players"]]
    assert (listed, rest["next"]) == ([each.name for each in reversed(others)], None)
    assert others[0].name in browser_of(me).get(f"/friends/muted?before={first['next']}").text


def test_the_friends_page_costs_the_same_for_any_number_of_friends():
    (me,) = new_players(1)
    page, costs = browser_of(me), []
    page.get("/friends")
    for count in (1, 5):
        friends_for(me, count)
        friends.befriend(new_players(1)[0], me)
        with CaptureQueriesContext(connection) as queries:
            assert page.get("/friends?name=player").status_code == 200
        costs.append(len(queries))
    assert costs[0] == costs[1]


def test_the_buttons_follow_the_relation(rf):
    me, other = new_players(2)

    def buttons(about):
        request = rf.get("/somewhere")
        request.user = me
        tag = Template("{% load social %}{% relation_buttons other %}")
        return tag.render(RequestContext(request, {"other": about}))

    assert "Add friend" in buttons(other)
    assert 'name="csrfmiddlewaretoken"' in buttons(other)
    assert "<form" not in buttons(me)
    sent = {"deed": "block", "name": other.name, "next": "/somewhere"}
    assert browser_of(me).post("/friends/change", sent).url == "/somewhere"
    assert ("Unblock" in buttons(other), "Add friend" in buttons(other)) == (True, False)


def test_a_pair_has_one_row():
    a, b = new_players(2)
    Friendship.objects.create(asker=a, asked=b)
    with pytest.raises(IntegrityError):
        Friendship.objects.create(asker=b, asked=a)


@pytest.mark.django_db(transaction=True)
def test_crossed_requests_make_friends_and_a_block_always_wins():
    for _ in range(3):
        a, b, c = new_players(3)
        at_once(partial(friends.befriend, a, b), partial(friends.befriend, b, a))
        assert friends.are_friends(a.pk, b.pk)
        friends.befriend(a, c)
        at_once(partial(friends.befriend, c, a), partial(barriers.block, a, c))
        assert not friends.are_friends(a.pk, c.pk)
