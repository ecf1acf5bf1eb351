from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.chat import channels, excerpts, personal, phrases, tables, talk, tasks
from games.chat.models import LONGEST, Message
from games.tables import steering
from games.tables.models import Result, Seat, now_ms
from games.tables.seating import start_table
from social import barriers
from tests.accounts.callers import call, new_players, refusal
from tests.games.rooms.parties import Party, guest
from tests.support.tables import start_duplicate

pytestmark = pytest.mark.django_db


def say(channel, player, **saying):
    answer = call("POST", f"chat/{channel}", player, **saying)
    return answer.status_code if answer.status_code == 201 else refusal(answer)


def heard(channel, player, query=""):
    return [
        each["text"] for each in call("GET", f"chat/{channel}{query}", player).json()["messages"]
    ]


def room(people=2):
    party = Party(people)
    return f"room:{party.code}", *party.people


def table(players, mode="ranked", **settings):
    started = start_table(mode=mode, rules="erbil", players=players, **settings)
    return started.id, f"table:{started.id}"


def test_a_room_talks_among_itself():
    channel, a, b = room()
    assert (
        say(channel, a, text="  <b>slaw</b>\u202e \n hawre ")
        == say(channel, b, phrase="tea")
        == 201
    )
    whole = call("GET", f"chat/{channel}", b).json()
    assert [(each["name"], each["mine"], each["text"]) for each in whole["messages"]] == [
        (a.name, False, "<b>slaw</b> hawre"),
        (b.name, True, "☕"),
    ]
    assert [each["key"] for each in whole["phrases"]] == phrases.KEYS
    assert heard(channel, a, f"?after={whole['messages'][0]['id']}") == ["☕"]
    for outsider in (guest(), None):
        assert refusal(call("GET", f"chat/{channel}", outsider)) == (404, "no_such_channel")
    assert say(channel, guest(), text="hi") == (404, "no_such_channel")


def test_a_phrase_is_stored_as_its_key_and_worded_when_read(monkeypatch):
    channel, a, b = room()
    say(channel, a, phrase="thanks")
    assert Message.objects.values_list("text", "phrase").get() == ("", "thanks")
    monkeypatch.setitem(phrases.PHRASES, "thanks", "¡Gracias!")
    assert heard(channel, b) == ["¡Gracias!"]


def test_bad_input_is_refused():
    channel, a, _ = room()
    for saying in ({}, {"text": "\u202e "}, {"text": "a\0"}, {"text": ["a"]}, {"phrase": "R7"}):
        assert say(channel, a, **saying) == (400, "invalid")
    assert say(channel, a, text="a", phrase="tea") == (400, "invalid")
    assert say(channel, a, text="a" * (LONGEST + 1)) == (400, "too_long")
    for name in ("room", "room:%00", "table:%00", "table:none", "nothing:1", "room:" + "A" * 99):
        assert say(name, a, text="hi") == (404, "no_such_channel")
    assert refusal(call("GET", f"chat/{channel}?after={2**63}", a)) == (400, "invalid")
    assert not Message.objects.exists()
    assert say(channel, a, text="ێ" * LONGEST) == 201


def test_a_flood_is_refused_and_slows_nobody_else(clock):
    channel, a, b = room()
    assert [say(channel, a, text="hi") for _ in range(11)] == [201] * 10 + [(429, "throttled")]
    assert say(channel, b, text="hi") == 201
    clock.now += 2
    assert say(channel, a, text="hi") == 201


def test_a_mute_works_one_way_and_a_block_both():
    channel, a, b, c = room(3)
    for player, text in ((a, "a"), (b, "b"), (c, "c")):
        say(channel, player, text=text)
    barriers.mute(a, b)
    barriers.block(b, c)
    assert ["".join(heard(channel, each)) for each in (a, b, c)] == ["ac", "ab", "ac"]
    barriers.unmute(a, b)
    assert heard(channel, a) == list("abc")


def test_a_muted_player_only_reads_until_it_lapses():
    channel, a, b = room()
    say(channel, b, text="hi")
    Player.objects.filter(pk=a.pk).update(muted_until=timezone.now() + timedelta(hours=1))
    assert say(channel, a, text="hi") == say(channel, a, phrase="tea") == (403, "muted")
    assert heard(channel, a) == ["hi"]
    Player.objects.filter(pk=a.pk).update(muted_until=timezone.now())
    assert say(channel, a, text="hi") == 201


def test_with_stakes_there_are_few_phrases_for_all_and_nothing_from_spectators():
    *players, spectator = new_players(5)
    table_id, channel = table(players, stakes=True)
    assert say(channel, players[0], text="R7") == (403, "phrases_only")
    for saying in ({"text": "R7"}, {"phrase": "tea"}):
        assert say(channel, spectator, **saying) == (403, "listen")
    barriers.block(players[0], players[1])
    said = [say(channel, players[0], phrase="luck") for _ in range(4)]
    assert said == [201] * 3 + [(429, "throttled")]
    for reader in (*players, spectator):
        assert heard(channel, reader) == ["Good luck!"] * 3

    steering.abort(table_id)
    assert say(channel, players[0], text="gg") == 201
    assert say(channel, spectator, text="gg") == (403, "listen")
    Result.objects.update(ended_at=F("ended_at") - tables.OPEN_AFTER_THE_END)
    assert say(channel, players[0], text="gg") == (403, "listen")


def test_a_match_with_stakes_closes_every_other_channel_even_to_one_who_left():
    elsewhere, partner, leaver, spectator = room(3)
    _, casual = table([guest(), *["regular"] * 3], mode="quick")
    table_id, channel = table([partner, guest(), leaver, guest()], stakes=True)
    assert say(elsewhere, spectator, text="They want reds") == 201
    Seat.objects.filter(player=leaver).update(live=False, left_ms=now_ms())
    for player in (partner, leaver):
        assert heard(elsewhere, player) == []
        for other in (elsewhere, casual):
            assert (
                say(other, player, text="R7") == say(other, player, phrase="tea") == (403, "hushed")
            )
    assert say(channel, leaver, phrase="tea") == (403, "listen")
    steering.abort(table_id)
    assert (say(elsewhere, leaver, text="hi"), len(heard(elsewhere, partner))) == (201, 2)


def test_the_tables_of_a_duplicate_match_cannot_hear_each_other():
    here, there = new_players(4), new_players(4)
    first, _ = start_duplicate(mode="tournament", rules="erbil", players=[here, there], stakes=True)
    channel = f"table:{first.id}"
    assert say(channel, here[0], phrase="tea") == 201
    assert not any(channels.may_read(channel, each) for each in (there[1], guest(), None))


def test_spectators_with_an_account_talk_at_a_casual_table_but_a_rooms_table_is_private():
    player, host, spectator = new_players(3)
    _, casual = table([player, *["regular"] * 3], mode="quick")
    assert say(casual, player, text="hi") == say(casual, spectator, text="hi") == 201
    assert say(casual, guest(), text="hi") == (403, "listen")
    _, private = table([host, *["regular"] * 3], mode="room")
    assert (say(private, host, text="hi"), channels.may_read(private, spectator)) == (201, False)


def test_reading_costs_the_same_for_any_number_of_messages():
    channel, a, b = room()
    Message.objects.bulk_create(Message(channel=channel, player=a, text=n) for n in range(60))
    with CaptureQueriesContext(connection) as queries:
        messages = talk.read(channel, b)["messages"]
    assert ([each["text"] for each in messages], len(queries)) == (list(map(str, range(10, 60))), 3)


def test_chat_is_excerpted_exported_erased_and_forgotten():
    channel, a, b = room()
    now = timezone.now()
    Message.objects.bulk_create(
        Message(channel=channel, player=(a, b)[n % 2], text=n, at=now - timedelta(days=49.5 - n))
        for n in range(50)
    )
    lines = excerpts.around(channel, now - timedelta(days=15))
    assert [each["text"] for each in lines] == list(map(str, range(5, 45)))
    assert {each["name"] for each in excerpts.recent_by(a.pk)} == {a.name}
    assert len(heard(channel, a)) == 30
    tasks.tidy()
    assert (Message.objects.count(), len(personal.export(a)["messages"])) == (30, 15)
    personal.erase(a)
    assert set(Message.objects.values_list("player", flat=True)) == {b.pk}
