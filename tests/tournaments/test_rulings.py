import pytest

from accounts.models import AuditEntry, Player, Role
from games.tables.models import Seat
from tests.accounts.callers import call, new_name, new_players, refusal, staff
from tests.tournaments.events import (
    announced,
    begin,
    come,
    drawn,
    fill,
    grace_passes,
    match_of,
    on,
    places,
    play_out,
    prize_winners,
    started,
    statuses,
    terms,
    tick,
    told,
    win,
)
from tournaments import acts, entering, showcase
from tournaments.models import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def organiser():
    return staff(Role.ORGANISER)


@pytest.fixture
def rule(organiser):
    def rule(event, name, /, by=organiser, **body):
        answer = call("POST", f"events/{event.pk}/{name}", by, **{"reason": "Because"} | body)
        event.refresh_from_db()
        return answer

    return rule


def logged():
    return list(
        AuditEntry.objects.exclude(reason="").order_by("id").values_list("action", flat=True)
    )


def test_only_an_organiser_who_does_not_play_rules_and_only_with_a_reason(organiser, rule):
    event, (ava,) = announced(), new_players(1)
    playing = staff(Role.ORGANISER)
    entering.enter(event.pk, playing)
    unguarded = Player.objects.create_user(new_name(), roles=[Role.ORGANISER])
    bodies = {
        "revise": terms(),
        "disqualify": {"player": playing.name},
        "replace": {"player": playing.name, "substitute": ava.name},
        "correct": {"match": "main-1-1", "winner": 1},
        "hand-over": {"place": 1},
    }
    for name in acts.ORGANISERS:
        body = bodies.get(name, {})
        assert refusal(rule(event, name, by=ava, **body)) == (403, "not_organiser")
        assert refusal(rule(event, name, by=playing, **body)) == (403, "own_event")
        assert refusal(rule(event, name, reason=" ", **body)) == (400, "invalid")
    for outsider in (unguarded, staff(Role.MODERATOR)):
        assert refusal(call("POST", "events", outsider, **terms())) == (403, "not_organiser")
        assert refusal(call("GET", f"events/{event.pk}/log", outsider)) == (403, "not_organiser")
    own_seat = rule(event, "replace", player=playing.name, substitute=organiser.name)
    assert refusal(own_seat) == (403, "own_event")
    assert logged() == []


def test_a_pause_starts_nothing_and_makes_nobody_late(organiser, rule):
    event, _ = started(4)
    rule(event, "pause", reason="Power cut")
    assert statuses(grace_passes(event)) == {}
    win(event, 1)
    rule(event, "resume")
    assert statuses(tick(event)) == {}
    rule(event, "pause")
    assert [match.table for match in on(win(event, 2))] == [None, None]
    rule(event, "resume")
    assert places(play_out(tick(event))) == [1, 2, 3, 4]
    first = call("GET", f"events/{event.pk}/log", organiser).json()["results"][-2]
    assert (first["by"], first["action"], first["reason"]) == (
        organiser.name,
        "event.pause",
        "Power cut",
    )


def test_a_pause_holds_the_start(rule):
    event = announced()
    fill(event, 2)
    rule(event, "pause")
    assert begin(event).stage == "closed"
    rule(event, "resume")
    assert tick(event).stage == "live"


def test_disqualifying_before_during_and_after(rule):
    event = announced(max_sides=5)
    cheat, *sides = fill(event, 5)
    assert rule(event, "disqualify", player=cheat[0].name).json()["sides"] == 4
    assert refusal(call("POST", f"events/{event.pk}/withdraw", cheat[0])) == (409, "too_late")
    assert refusal(call("POST", f"events/{event.pk}/enter", cheat[0])) == (409, "entered")
    rule(begin(event), "disqualify", player=sides[0][1].name.upper())
    assert not Seat.objects.filter(player__in=sides[3], live=True).exists()
    assert prize_winners(play_out(event)) == [2, 4, 3]

    rule(event, "hand-over", place=3)
    assert refusal(rule(event, "disqualify", player=sides[1][0].name)) == (409, "handed_over")
    assert prize_winners(event) == [2, 4, 3]
    rule(event, "hand-over", place=3, handed=False)
    rule(event, "disqualify", player=sides[1][0].name)
    assert prize_winners(event) == [4, 3, None]
    assert not showcase.trophies(sides[1][0])
    assert refusal(rule(event, "hand-over", place=3)) == (409, "not_won")
    assert logged().count("event.disqualify") == 3


def test_a_substitute_plays_from_the_next_table(rule):
    (event, sides), (newcomer,) = started(4), new_players(1)
    taken = rule(event, "replace", player=sides[1][0].name, substitute=sides[2][0].name)
    assert refusal(taken) == (409, "entered")
    rule(event, "replace", player=sides[1][0].name, substitute=newcomer.name)
    win(event, 1, 2)
    assert Seat.objects.get(player=newcomer).table == match_of(event, 1).table
    play_out(event)
    assert [showcase.trophies(each).count() for each in (newcomer, sides[1][0])] == [1, 0]
    assert AuditEntry.objects.get(action="event.replace").subject == sides[1][0]


def test_a_correction_flows_into_matches_that_have_not_begun(rule):
    event, _ = started(4)
    win(event, 1)
    rule(event, "correct", match="main-1-1", winner=4, score=[10, 250])
    assert (drawn(event)["main-2-1"], drawn(event)["third-1-1"]) == (
        (4, None, None),
        (1, None, None),
    )
    assert event.matches.get(round=1, slot=0, part="main").margin == 240
    for wrong, why in (
        ({"match": "main-2-1"}, "no_match"),
        ({"match": "main-99-9999"}, "no_match"),
        ({"match": "x"}, "invalid"),
        ({"winner": 2}, "invalid"),
    ):
        assert (
            refusal(rule(event, "correct", **{"match": "main-1-1", "winner": 4} | wrong))[1] == why
        )


@pytest.mark.parametrize("format", ["single", "double", "swiss"])
def test_a_correction_that_later_matches_depend_on_is_refused_or_rolled_back_whole(rule, format):
    event, _ = started(4, format=format)
    (_, loser), (other, _) = (match.seeds for match in on(event))
    win(event, 1, other)
    before, tables = drawn(event), [match.table_id for match in on(event)]
    answer = rule(event, "correct", match="main-1-1", winner=loser)
    assert refusal(answer) == (409, "has_dependents")
    assert (drawn(event), logged()) == (before, [])
    assert rule(event, "correct", match="main-1-1", winner=1, score=[9, 0]).status_code == 200
    assert [match.table_id for match in on(event)] == tables

    rule(event, "correct", match="main-1-1", winner=loser, roll_back=True)
    assert not Seat.objects.filter(live=True).exists()
    assert set(drawn(event)["main-2-1"][:2]) == {loser, other}
    assert len(AuditEntry.objects.latest("id").details["undone"]) == 2
    assert places(play_out(tick(event), max))[0] in (3, 4)


def test_a_correction_after_the_end_reopens_the_event_unless_a_prize_has_gone(rule):
    event, sides = started(4)
    rule(play_out(event), "correct", match="main-2-1", winner=2)
    assert (event.stage, prize_winners(event)) == ("finished", [2, 1, 3])
    rule(event, "hand-over", place=1)
    before, body = drawn(event), {"match": "main-1-1", "winner": 4, "roll_back": True}
    assert refusal(rule(event, "correct", **body)) == (409, "handed_over")
    assert (drawn(event), event.stage, places(event)) == (before, "finished", [2, 1, 3, 4])

    rule(event, "hand-over", place=1, handed=False)
    rule(event, "correct", **body)
    assert (event.stage, places(event), prize_winners(event)) == ("live", [], [None] * 3)
    assert not showcase.trophies(sides[2][0])
    assert places(play_out(tick(event))) == [2, 4, 1, 3]


def test_a_correction_lets_a_no_show_back_in(rule):
    event, sides = started(4)
    come(*sides[4], *sides[2], *sides[3])
    assert statuses(grace_passes(event)) == {1: "absent"}
    rule(event, "correct", match="main-1-1", winner=1)
    assert places(play_out(event)) == [1, 2, 3, 4]


def test_cancelling_stops_the_tables_and_if_asked_the_series(rule):
    event, sides = started(2, repeat="weekly")
    rule(event, "cancel")
    assert (event.stage, prize_winners(event)) == ("cancelled", [None] * 3)
    assert not Seat.objects.filter(live=True).exists()
    assert told(sides[1][0]) == ["cancelled"]
    assert refusal(rule(event, "cancel")) == (409, "too_late")
    rule(event.following, "cancel")
    rule(event.following.following, "cancel", stop_series=True)
    assert list(Event.objects.values_list("stage", flat=True)) == ["cancelled"] * 3


def test_revising_takes_nobodys_place_and_admits_those_who_wait(rule):
    event, players = announced(rules="conquian", max_sides=3), new_players(4)
    for player in players:
        entering.enter(event.pk, player)
    assert refusal(rule(event, "revise", **terms())) == (409, "has_entries")
    assert refusal(rule(event, "revise", **terms(rules="conquian", max_sides=2)))[0] == 409
    revised = rule(event, "revise", **terms(rules="chinchon", prizes=[{"item": "Tea"}])).json()
    assert (revised["sides"], revised["top_prize"]) == (4, "Tea")
    assert told(players[3]) == ["entered", "moved"]
    assert AuditEntry.objects.latest("id").details["was"]["rules"] == "conquian"
    assert refusal(rule(begin(event), "revise", **terms())) == (409, "too_late")
