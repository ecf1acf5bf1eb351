import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.bots import REGULAR, move_in
from games.tables import log, seating, services, steering
from games.tables.models import Seat, Table
from matchmaking import queues
from matchmaking.models import Standing, Ticket
from matchmaking.modes import RANKED
from social.models import Notice
from tests.accounts.callers import call, new_players, refusal
from tests.games.tables.test_steering import verified
from tests.games.tables.world import World
from tests.tournaments.events import (
    announced,
    begin,
    come,
    drawn,
    end,
    everyone_comes,
    fill,
    grace_passes,
    match_of,
    on,
    places,
    play_out,
    prize_winners,
    started,
    statuses,
    tick,
    told,
    win,
)
from tournaments import attendance, conduct, entering, personal, showcase, tasks
from tournaments.models import Member

pytestmark = pytest.mark.django_db
# By seed. Equal players would make the same scores at both tables.
LEVELS = {1: REGULAR, 2: "beginner"}


def seated(table):
    return [seat.player for seat in Seat.objects.filter(table=table).order_by("number")]


def elsewhere(player):
    return seating.start_table(mode="quick", rules="conquian", players=[player, "regular"])


def ban(player):
    Player.objects.filter(pk=player.pk).update(banned_until=timezone.now() + timedelta(days=1))


def test_sides_are_seeded_by_rating_seated_as_partners_and_called():
    event = announced()
    sides = fill(event, 3)
    Standing.objects.create(player=sides[2][0], played=50, points=1500, skill=40)
    (match,) = on(begin(event))
    assert Member.objects.get(player=sides[2][1]).entry.seed == 1
    assert drawn(event)["main-1-1"] == (1, 0, 1)
    assert seated(match.table) == [sides[0][0], sides[1][0], sides[0][1], sides[1][1]]
    assert match.table.mode == "tournament"
    assert match.table.settings["stakes"]
    assert match.table.settings["decisive"]
    summons = Notice.objects.get(player=sides[0][0])
    assert (summons.go, summons.url) == (True, f"/t/{match.table_id}")
    assert call("GET", f"events/{event.pk}", sides[0][0]).json()["you"]["table"] == match.table_id

    play_out(event)
    assert (event.stage, places(event), prize_winners(event)) == ("finished", [1, 2, 3], [1, 2, 3])
    assert told(sides[2][0]) == ["finished", "prize"]
    assert [trophy.place for trophy in showcase.trophies(sides[2][0])] == [1]


def test_with_nothing_to_do_the_task_costs_two_queries(django_assert_num_queries):
    announced()
    with django_assert_num_queries(2):
        tasks.advance()


def test_a_no_show_forfeits_only_after_a_grace_period_in_which_it_could_come():
    event, sides = started(4)
    come(sides[1][0], *sides[2], *sides[3])
    table = match_of(event, 4).table_id
    assert statuses(grace_passes(event, reachable_for_ms=5000)) == {}
    assert statuses(grace_passes(event)) == {4: "absent"}
    assert Table.objects.get(pk=table).result.aborted
    assert (told(sides[4][0]), told(sides[1][0])) == (["out"], ["walkover"])

    win(event, 3)
    come(sides[1][0], *sides[3])
    end(match_of(event, 1), 1)
    assert (places(tick(event)), prize_winners(event)) == ([1, 3, 2], [1, 3, 2])
    assert [showcase.trophies(player).count() for player in sides[1]] == [1, 0]


def test_a_side_that_never_showed_itself_wins_nothing():
    event, sides = started(3)
    grace_passes(event)
    assert (event.stage, places(event), prize_winners(event)) == ("finished", [1], [None] * 3)
    assert not showcase.trophies(sides[1][0])


def test_bots_win_nothing_for_a_side_that_has_left_or_never_came():
    event, sides = started(4)
    first, second = on(event)
    everyone_comes(first)
    steering.remove(sides[1][0].pk)
    assert statuses(tick(event)) == {}
    steering.remove(sides[1][1].pk)
    end(first, winner=1)
    come(*sides[3])
    end(second, winner=2)
    assert statuses(tick(event)) == {1: "left", 2: "absent"}
    assert prize_winners(play_out(event)) == [3, 4, None]


@pytest.mark.parametrize("prompt", [True, False])
def test_the_side_that_leaves_first_forfeits_however_late_it_is_noticed(prompt):
    event, sides = started(2, rules="conquian")
    everyone_comes(on(event)[0])
    steering.remove(sides[1][0].pk)
    Seat.objects.filter(player=sides[1][0]).update(left_ms=1)
    if prompt:
        tick(event)
    steering.remove(sides[2][0].pk)
    assert (statuses(tick(event)), prize_winners(event)) == ({1: "left"}, [2, None, None])


def test_a_player_at_another_table_has_a_grace_period_and_one_seat():
    event = announced()
    sides = dict(enumerate(fill(event, 4), 1))
    elsewhere(sides[1][0])
    stubborn = elsewhere(sides[2][0])
    begin(event)
    assert [match.table for match in on(event)] == [None, None]
    assert told(sides[1][0]) == ["held"]
    steering.remove(sides[1][0].pk)
    everyone_comes(match_of(tick(event), 1))
    assert statuses(grace_passes(event)) == {2: "absent"}
    assert seating.live_table(sides[2][0]) == stubborn.id


def test_a_queue_and_its_practice_table_give_way():
    event = announced()
    (ava, _), _ = fill(event, 2)
    queues.join(ava, RANKED)
    practice = seating.start_table(mode="practice", rules="conquian", players=[ava, "regular"])
    assert seating.live_table(ava) == practice.id
    assert on(begin(event))[0].table_id == seating.live_table(ava)
    assert not Ticket.objects.exists()


def test_draining_holds_the_matches_and_forfeits_nobody():
    seating.set_draining(True)
    event, _ = started(2)
    assert (on(grace_passes(event))[0].table, statuses(event)) == (None, {})
    seating.set_draining(False)
    assert on(tick(event))[0].table


@pytest.mark.parametrize("stop", [lambda m: steering.abort(m.table_id), lambda m: end(m, None)])
def test_a_match_that_is_aborted_or_stays_level_is_played_again(stop):
    event, _ = started(2)
    (match,) = on(event)
    everyone_comes(match)
    stop(match)
    assert on(tick(event))[0].table_id not in (None, match.table_id)
    assert places(win(event, 2)) == [2, 1]


def test_duplicate_swaps_the_seats_keeps_friends_together_and_sums_the_scores():
    event, (alone, ava, dara, other) = announced(duplicate=True), new_players(4)
    entering.enter(event.pk, alone)
    entering.enter(event.pk, ava, [dara.name])
    entering.accept(event.pk, dara, Member.objects.get(player=dara).entry_id)
    entering.enter(event.pk, other)
    (rivals,) = fill(event, 1)
    (match,) = on(begin(event))
    here, there = map(seated, attendance.tables_of(match))
    assert (here[::2], there[1::2]) == ([ava, dara], [alone, other])
    assert here[1::2] + there[::2] == rivals
    assert call("GET", f"events/{event.pk}", other).json()["you"]["table"] == match.table.twin_id
    assert showcase.event_of_table(match.table.twin_id) == event
    assert match.peek_at is None

    win(event, 2)
    assert (places(event), event.matches.get().score) == ([2, 1], [100, 300])


def test_a_duplicate_event_is_played_move_by_move_to_its_prize(monkeypatch):
    world = World(monkeypatch)
    event, sides = started(2, duplicate=True, options={"rounds": 1})
    (match,) = on(event)
    tables = attendance.tables_of(match)
    everyone_comes(match)

    def next_move(replica):
        played = replica.sitting.match
        if round := played.playing:
            seed = match.seeds[(round.turn + tables.index(replica.id)) % 2]
            return replica.entry(round.turn, "player", move_in(played, LEVELS[seed]))
        return None

    for _ in range(30):
        world.wait(3000)
        for table in tables:
            with services.opened(table) as replica:
                while entry := next_move(replica):
                    replica.sitting.apply(entry)
                    assert log.append(replica.row(entry))
        if not on(tick(event)):
            break
    tasks.advance()
    here, there = map(verified, tables)
    assert here.deals == there.deals
    score = [here.totals[0] + there.totals[1], here.totals[1] + there.totals[0]]
    order = [1, 2] if score[0] > score[1] else [2, 1]
    match.refresh_from_db()
    assert (match.how, match.score, match.sheet[-1]) == ("played", score, score)
    assert (event.stage, places(event), prize_winners(event)) == ("finished", order, [*order, None])
    assert all("prize" in told(player) for player in sides[order[0]])


def test_round_scores_reach_the_bracket_while_the_match_is_on():
    event, _ = started(2)
    (match,) = on(event)

    def next_entry(replica):
        played = replica.sitting.match
        if played.playing:
            return replica.entry(played.playing.turn, "player", move_in(played, REGULAR))
        return None if played.sheet else replica.entry(None, "table", "deal")

    while services.submit(match.table_id, next_entry):
        pass
    event.matches.update(peek_at=timezone.now())
    tasks.advance()
    (shown,) = call("GET", f"events/{event.pk}/matches").json()["results"]
    with services.opened(match.table_id) as replica:
        assert shown["sheet"] == [replica.sitting.match.standing.totals] == [shown["score"]]


def test_a_ban_puts_a_side_out_whether_or_not_the_event_is_told():
    event, sides = started(4)
    win(event, 1)
    ban(sides[1][0])
    everyone_comes(match_of(event, 2))
    conduct.expel(sides[2][1].pk)
    assert statuses(tick(event)) == {1: "disqualified", 2: "disqualified"}
    assert (event.stage, prize_winners(event)) == ("finished", [3, 4, None])


def test_a_beaten_side_keeps_its_place_when_a_player_deletes_their_account():
    event, sides = started(8)
    event.entries.update(name="Named after me")
    win(event, 1)
    assert refusal(call("POST", f"events/{event.pk}/withdraw", sides[8][0])) == (409, "too_late")
    assert personal.export(sides[8][0])["entries"][0]["seed"] == 8
    for player in (sides[8][0], sides[7][0]):
        personal.erase(player)
        player.delete()
    assert (statuses(play_out(tick(event))), len(places(event))) == ({7: "withdrawn"}, 7)
    rows = call("GET", f"events/{event.pk}/standings").json()["results"]
    (label,) = [row["side"]["label"] for row in rows if row["side"]["seed"] == 8]
    assert label == f"Anonymous & {sides[8][1].name}"


QUICK_SIZES = {
    (2, "double"),
    (3, "swiss"),
    (5, "double"),
    (6, "single"),
    (7, "swiss"),
    (17, "single"),
}


@pytest.mark.parametrize(
    ("count", "format"),
    [
        pytest.param(
            count, format, marks=[] if (count, format) in QUICK_SIZES else pytest.mark.slow
        )
        for count in range(2, 66)
        for format in ("single", "double", "swiss")
    ],
)
def test_an_event_ends_whatever_its_sides_do(count, format):
    rng = random.Random(f"{count}{format}")
    game = rng.choice([{"rules": "conquian"}, {"rules": "erbil"}, {"duplicate": True}])
    event, sides = started(count, format=format, **game)
    absentees = {seed for seed in sides if rng.random() < 0.15}
    for _ in range(4 * count + 10):
        for match in on(event):
            come(*(player for seed in set(match.seeds) - absentees for player in sides[seed]))
            side, luck = sides[rng.choice(match.seeds)], rng.random()
            if not absentees.isdisjoint(match.seeds) or not match.table_id:
                continue
            if luck < 0.05:
                conduct.expel(side[0].pk)
            elif luck < 0.1:
                entering.withdraw(event.pk, side[0])
            elif luck < 0.15:
                for player in side:
                    steering.remove(player.pk)
            else:
                end(match, rng.choice(match.seeds), by=rng.randrange(1, 300))
        if grace_passes(event).stage == "finished":
            break

    assert event.stage == "finished"
    assert sorted(places(event)) == sorted(sides.keys() - statuses(event).keys())
    winners = prize_winners(event)
    assert absentees.union(statuses(event)).isdisjoint(winners)
    assert all(seed in (None, *places(event)[n : n + 1]) for n, seed in enumerate(winners))
    assert sum(prize.amount for prize in event.prizes.exclude(winner=None)) <= 900
    assert not Seat.objects.filter(live=True).exists()
