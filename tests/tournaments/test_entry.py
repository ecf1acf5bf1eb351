from datetime import UTC, datetime, timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from accounts.api import Problem
from accounts.models import Player, Role
from games.tables.models import Pulse, now_ms
from matchmaking.models import Standing
from social import barriers
from tests.accounts.callers import call, new_name, new_players, refusal, staff
from tests.tournaments.events import announced, begin, fill, grace_passes, shift, terms, tick, told
from tournaments import entering, roster, running, schedule
from tournaments.models import Event, Status

pytestmark = pytest.mark.django_db


def act(event, player, name, /, **body):
    return call("POST", f"events/{event.pk}/{name}", player, **body)


def you(event, player):
    return call("GET", f"events/{event.pk}", player).json()["you"]


def partners(event, player):
    return {each["name"] for each in you(event, player)["side"]["players"]} - {player.name}


@pytest.fixture
def clock(monkeypatch):
    def set_to(*when):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*when, tzinfo=UTC))

    return set_to


def test_a_friend_must_accept_and_accepting_declines_the_others():
    event, (ava, dara, rival) = announced(), new_players(3)
    typed = f"  {dara.name.upper()} "
    side = act(event, ava, "enter", partners=[typed], name=" Tea\u202e  pots").json()["you"]["side"]
    act(event, rival, "enter", partners=[dara.name])
    assert (side["status"], side["name"]) == ("invited", "Tea pots")
    assert call("GET", f"events/{event.pk}/entries").json()["results"] == []
    assert len(you(event, dara)["invitations"]) == 2
    assert refusal(act(event, rival, "accept", entry=side["id"])) == (404, "not_invited")

    for _ in range(2):
        answer = act(event, dara, "accept", entry=side["id"]).json()
        assert (answer["sides"], answer["you"]["side"]["status"]) == (1, "in")
    assert told(dara) == ["invited", "invited", "entered"]
    assert you(event, rival)["side"]["status"] == "seeking"
    assert told(rival) == ["broken"]


def test_an_invitation_can_be_declined_and_lapses_with_its_maker():
    event, (ava, dara) = announced(), new_players(2)
    entry = act(event, ava, "enter", partners=[dara.name]).json()["you"]["side"]["id"]
    assert act(event, dara, "decline", entry=entry).json()["you"]["invitations"] == []
    act(event, ava, "withdraw")
    act(event, ava, "enter", partners=[dara.name])
    act(event, ava, "withdraw")
    assert not event.entries.exists()


def test_those_who_enter_alone_are_paired_but_never_with_somebody_blocked():
    event, (ava, foe, dara) = announced(), new_players(3)
    barriers.block(foe, ava)
    assert refusal(act(event, ava, "enter", partners=[foe.name])) == (403, "blocked")
    for player in (ava, foe, dara):
        act(event, player, "enter")
    assert (partners(event, ava), partners(event, foe)) == ({dara.name}, set())
    act(event, ava, "withdraw")
    assert partners(event, dara) == {foe.name}


def test_parties_are_joined_only_into_whole_sides():
    parties = {1: [10], 2: [20, 21], 3: [30, 31], 4: [40, 41, 42], 5: [50]}
    assert list(roster.gather(parties, 4, set())) == [(2, 3), (1, 4)]


def test_the_waiting_list_moves_up_in_turn():
    event, players = announced(rules="conquian", max_sides=3), new_players(5)
    for player in players:
        act(event, player, "enter")
    assert [you(event, player)["waiting"] for player in players] == [None, None, None, 1, 2]
    assert act(event, players[0], "withdraw").json()["sides"] == 3
    assert (told(players[3]), you(event, players[4])["waiting"]) == (["entered"], 1)
    with pytest.raises(IntegrityError):
        Event.objects.update(sides=4)


def test_who_does_not_check_in_gives_way():
    event = announced(check_in_minutes=15, max_sides=3)
    whole, half, other_half = fill(event, 3)
    late = new_players(2)
    assert refusal(act(event, whole[0], "check-in")) == (409, "no_check_in")
    shift(event, timedelta(minutes=50))
    tick(event)
    for player in (*whole, half[0], other_half[0]):
        assert act(event, player, "check-in").json()["you"]["checked_in"]
    for player in late:
        act(event, player, "enter")
    assert you(event, late[0])["waiting"] == 1

    assert (begin(event).stage, event.sides) == ("live", 3)
    assert told(half[1]) == ["check_in", "left_out"]
    assert partners(event, half[0]) == {other_half[0].name}
    assert you(event, late[0])["side"]["seed"] == 2


def test_an_outage_at_the_end_of_check_in_puts_off_the_start():
    event = announced(rules="conquian", check_in_minutes=15)
    (ava,), (dara,), _ = fill(event, 3)
    Pulse.objects.create(pk=1, since_ms=0, until_ms=now_ms() - 60_000)
    assert begin(event).stage == "closed"
    assert timezone.now() < event.starts_at <= timezone.now() + event.grace
    for player in (ava, dara):
        assert act(event, player, "check-in").status_code == 200
    shift(event, event.grace)
    assert (grace_passes(event).stage, event.sides) == ("live", 2)


def test_who_may_not_enter():
    event, (ava, dara) = announced(min_points=100, max_points=2000), new_players(2)
    soon = timezone.now() + timedelta(days=1)
    Standing.objects.create(player=ava, played=50, points=1000)
    assert refusal(act(event, None, "enter"))[0] == 401
    for player, why in (
        (Player.objects.create_guest(), "guest"),
        (Player.objects.create_user(new_name(), is_program=True), "barred"),
        (Player.objects.create_user(new_name(), unranked_until=soon), "barred"),
        (dara, "rank"),
    ):
        assert refusal(act(event, player, "enter")) == (403, why)
        assert refusal(act(event, ava, "enter", partners=[player.name])) == (403, why)
    Standing.objects.create(player=dara, played=50, points=2001)
    assert refusal(act(event, dara, "enter")) == (403, "rank")
    for body, why in (
        ({"partners": [ava.name]}, "twice"),
        ({"partners": [dara.name] * 2}, "too_many"),
        ({"partners": ["nobody"]}, "no_such_player"),
        ({"partners": "x"}, "invalid"),
        ({"name": "\x00" * 3, "partner": 1}, "invalid"),
    ):
        assert refusal(act(event, ava, "enter", **body)) == (400, why)
    assert not event.entries.exists()
    act(event, ava, "enter")
    assert refusal(act(event, ava, "enter")) == (409, "entered")


@pytest.mark.parametrize(
    ("opens", "closes", "last_moment"),
    [
        ("2030-03-30 20:00", "2030-03-31 03:00", (2030, 3, 31, 0, 59, 59, 999_999)),
        ("2030-10-26 20:00", "2030-10-27 03:00", (2030, 10, 27, 1, 59, 59, 999_999)),
    ],
)
def test_entry_closes_on_the_moment_across_a_change_of_the_clocks(
    clock, opens, closes, last_moment
):
    clock(2030, 1, 1)
    times = {"opens_at": opens, "closes_at": closes, "starts_at": closes.replace("03:00", "09:00")}
    event, (ava, dara, late) = announced(zone="europe/madrid", **times), new_players(3)
    with pytest.raises(Problem, match="not opened"):
        entering.enter(event.pk, ava)
    clock(*last_moment)
    entering.enter(event.pk, ava, [dara.name])
    assert tick(event).stage == "open"
    clock(*last_moment[:3], last_moment[3] + 1)
    with pytest.raises(Problem, match="has closed"):
        entering.enter(event.pk, late)
    with pytest.raises(Problem, match="has closed"):
        entering.accept(event.pk, dara, event.entries.get().pk)
    assert tick(event).stage == "closed"


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"starts_at": "2040-03-25 02:30", "zone": "Europe/Madrid"}, "skip 02:30"),
        ({"starts_at": "2040-10-28 02:30", "zone": "Europe/Madrid"}, "02:30 twice"),
        ({"starts_at": "2020-01-01 10:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "Give a date"),
        ({"starts_at": 5}, "Give a date"),
        ({"closes_at": "2100-01-01 10:00"}, "no later than the start"),
        ({"zone": "../../etc/passwd"}, "time zone's name"),
        ({"rules": "poker"}, "no rules"),
        ({"options": {"rounds": 99}}, "rounds"),
        ({"rules": "conquian", "duplicate": True}, "partnership"),
        ({"name": "\u200b"}, "blank"),
        ({"max_sides": 1025}, "1024"),
        ({"min_sides": 9, "max_sides": 8}, "below the least"),
        ({"prizes": [{}]}, "A prize is"),
        ({"prizes": [{"amount": 10**30}]}, "amount"),
        ({"clock": None}, "clock"),
        ({"fee": 5}, "no such field"),
    ],
)
def test_impossible_terms_are_refused_by_name(wrong, words):
    answer = call("POST", "events", staff(Role.ORGANISER), **terms(**wrong))
    assert refusal(answer) == (400, "invalid")
    assert words in answer.json()["message"]
    assert not Event.objects.exists()


def test_the_usual_terms_and_the_size_of_a_side():
    event = call("POST", "events", staff(Role.ORGANISER), **terms()).json()
    game = Event.objects.get().game
    assert (event["rules"], game.rounds, game.opening, event["side_size"]) == ("erbil", 7, 81, 2)
    assert announced(rules="konkan").side_size == 1
    assert announced(rules="konkan", options={"partners": True}).side_size == 2
    assert announced(duplicate=True).side_size == 4


def test_a_series_keeps_its_wall_clock_through_a_skipped_hour(clock):
    clock(2030, 3, 29)
    times = {"opens_at": "2030-03-29 20:00", "closes_at": "2030-03-30 02:30"}
    event = announced(zone="Europe/Madrid", repeat="daily", starts_at="2030-03-30 03:00", **times)
    seen = []
    for day in (30, 31):
        clock(2030, 3, day, 12)
        running.advance()
        schedule.repeat(event)
        event = Event.objects.get(previous=event)
        seen.append((f"{event.closes_at:%d %H:%M}", f"{event.starts_at:%d %H:%M}"))
    assert seen == [("31 01:00", "31 01:00"), ("01 00:30", "01 01:00")]
    assert [prize.amount for prize in event.prizes.all()] == [500, 300, 100]

    clock(2030, 4, 20, 12)
    running.advance()
    assert f"{Event.objects.get(previous=event).starts_at:%m-%d %H:%M}" == "04-21 01:00"
    assert Event.objects.count() == 4


def test_an_event_with_too_few_sides_is_called_off():
    event = announced(min_sides=3)
    sides = fill(event, 2)
    assert (begin(event).stage, event.due_at) == ("cancelled", None)
    assert told(sides[0][0]) == ["too_few"]
    assert set(event.entries.values_list("status", flat=True)) == {Status.IN}
