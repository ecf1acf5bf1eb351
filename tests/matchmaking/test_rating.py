import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from matchmaking import rating, tiers
from matchmaking.rating import Form
from matchmaking.verdicts import DRY, SIDES, Entrant, judge
from tests.bench import ladder_farming, ladder_waits
from tests.bench.ladder_world import Person

forms = st.builds(
    Form, st.floats(-100, 150), st.floats(1, 8.3), st.integers(0, 5000), st.integers(0, 60)
)
SETTLED = Form(doubt=3, played=40)


def four(first=None, **others):
    table = [Entrant(player, SETTLED) for player in (1, 2, 3, 4)]
    table[0] = table[0]._replace(**first or {})
    table[2] = table[2]._replace(**others)
    return table


def first_of(table, margin=450):
    return judge(table, [max(0, margin), max(0, -margin)], [int(margin < 0)])[0]


@given(st.lists(forms, min_size=4, max_size=4), st.integers(1, 3000), st.booleans())
def test_farming_a_win_never_lowers_a_loss_never_raises_and_leaving_is_worst(table, margin, duo):
    table = [Entrant(seat + 1, form, duo and seat % 2 == 0) for seat, form in enumerate(table)]
    win, loss = first_of(table, margin).step, first_of(table, -margin).step
    assert win.points > 0 >= loss.points >= -table[0].form.points
    assert 0 < table[0].form.doubt + win.doubt <= rating.FIRST_DOUBT
    assert judge(table, [5, 5], [])[0].step == (0, 0, 0)
    left = first_of([table[0]._replace(left=True), *table[1:]], margin).step
    assert left.points <= loss.points
    assert left.skill <= min(0, loss.skill)


@pytest.mark.parametrize(
    ("winners", "left", "outcomes"),
    [
        ([1], [], "loss win loss win"),
        ([0], [2], "win loss loss loss"),
        ([], [1], "draw loss draw draw"),
        ([], [0, 1, 2, 3], "loss loss loss loss"),
    ],
)
def test_a_leaver_loses_whatever_the_result(winners, left, outcomes):
    assert [rating.outcome(seat, SIDES, winners, left) for seat in range(4)] == outcomes.split()


@pytest.mark.parametrize(
    ("own", "partner", "spared"),
    [
        ({}, {"left": True}, True),
        ({"spared": 2}, {"left": True}, True),
        ({"spared": 3}, {"left": True}, False),
        ({}, {"left": True, "left_behind": True}, False),
        ({"duo": True}, {"left": True, "duo": True}, False),
        ({"left": True}, {"left": True}, False),
        ({}, {}, False),
    ],
)
def test_who_is_spared(own, partner, spared):
    verdict = first_of(four(own, **partner), -450)
    assert ("spared" in verdict.reasons, verdict.step.points == 0) == (spared, spared)


def test_the_margin_and_the_odds_set_the_size_of_a_change():
    narrow, usual, wide = (first_of(four(), margin) for margin in (100, 450, 900))
    assert 0 < narrow.step.points < usual.step.points < wide.step.points
    assert (narrow.reasons, usual.reasons, wide.reasons) == (["narrow"], [], ["wide"])
    assert (usual.chance, usual.step.points) == (0.5, -first_of(four(), -450).step.points)
    favoured = first_of(four(form=SETTLED._replace(skill=35)))
    assert favoured.chance > 0.6
    assert favoured.step.points < usual.step.points


def test_a_duo_carries_a_handicap_against_strangers():
    paired = four({"duo": True}, duo=True)
    assert first_of(paired).chance > 0.53
    assert first_of(paired).step.points < first_of(four()).step.points
    assert first_of(paired, -450).step.points < first_of(four(), -450).step.points


def test_farming_a_throwaway_partner_counts_as_ones_equal():
    throwaway = four({"duo": True}, duo=True, form=Form(skill=0, doubt=3, played=5))
    assert first_of(throwaway) == first_of(four({"duo": True}, duo=True))


def series(margins, rivals=lambda number: (2, 4), form=SETTLED):
    """A player who meets equals, in turn: their verdicts, and the skill that they gained."""
    own, judged = Person(1, 0, SETTLED), []
    for number, margin in enumerate(margins):
        one, other = (Entrant(player, form) for player in rivals(number))
        table = [Entrant(1, SETTLED, meetings=own.meetings), one, Entrant(3, SETTLED), other]
        judged.append(first_of(table, margin))
        own.take(judged[-1])
    return judged, own.form.skill - SETTLED.skill


WIDEST_WIN = series([900])[1]


@pytest.mark.parametrize(
    "against", [{}, {"form": Form(doubt=3), "rivals": lambda n: (10 + n, 30 + n)}]
)
def test_farming_a_run_of_wins_dries_up_and_is_then_taken_back(against):
    judged, gained = series([900] * 6, **against)
    assert [verdict.weight for verdict in judged] == [1, 0.75, 0.25, 0, 0, 0]
    assert [verdict.step.points > 0 for verdict in judged] == [True] * 3 + [False] * 3
    assert gained == pytest.approx(0)


def test_an_even_series_and_a_losing_one_count_in_full():
    for margins in ([450, -450] * 20, [-900] * 10 + [900] * 10):
        assert {verdict.weight for verdict in series(margins)[0]} == {1}


@given(st.lists(st.tuples(st.integers(-1000, 1000).filter(bool), st.integers(4, 6)), max_size=50))
@example([(900, 4), (900, 4), (-1, 4)] * 16)
@example([(900, 4)] * 3 + [(-900, 5), (900, 4), (900, 5)] * 15)
def test_farming_no_pattern_nets_more_from_one_opponent_than_three_widest_wins(matches):
    margins, partners = [each[0] for each in matches], [each[1] for each in matches]
    assert series(margins, lambda number: (2, partners[number]))[1] <= DRY * WIDEST_WIN + 1e-9


def test_farming_a_loss_that_one_series_makes_cheap_reopens_no_other():
    cycle = [(900, (2, 4)), (900, (2, 4)), (-900, (2, 5)), (-900, (4, 6)), (900, (5, 6))]
    margins, rivals = zip(*cycle * 10, strict=True)
    assert series(margins, rivals.__getitem__)[1] <= 2 * DRY * WIDEST_WIN


def test_farming_a_leavers_bot_is_not_worth_routing_and_quitting_caps_no_loss():
    deserted = four()
    deserted[1] = deserted[1]._replace(left=True)
    assert first_of(deserted, 2000) == first_of(deserted, 450) == first_of(four(), 450)
    rout = first_of(four(), -2000).step
    assert first_of(four({"left": True}), -1).step == rout
    assert first_of(four(left=True, left_behind=True), -2000).step == rout


def test_eight_people_who_meet_nobody_else_are_still_ranked():
    assert ladder_farming.village(range(4))["rank_correlation"] > 0.85


def test_points_climb_back_after_a_reset():
    strong = Form(35, 2, 1400, 90)
    step = rating.reset(strong, 1)
    assert (step.points, step.skill, rating.reset(strong, 2).points) == (-200, 0, -300)
    behind = first_of(four({"form": SETTLED._replace(points=800)}))
    assert behind.reasons == ["climbing"]
    assert behind.step.points > first_of(four()).step.points


def test_tiers():
    assert [tiers.of(points).key for points in (0, 949, 950, 9999)] == [
        *("clay", "copper", "silver", "master")
    ]
    assert (tiers.above(950).key, tiers.above(1700)) == ("gold", None)


def test_farming_simulated_cheats_end_no_higher_than_honest_play():
    gains = ladder_farming.gains(range(6), before=10, cheating=15, after=25)
    # What a run of wins is worth when it is earned.
    earned, _ = gains.pop("wins_as_often_against_strangers")["on_stopping"]
    for way in ("quits_when_behind", "throws_to_meet_the_weak", "feeds_a_friend"):
        assert gains[way]["on_stopping"][0] < 0 > gains[way]["at_the_end"][0], way
    assert gains["quits_to_cap_a_rout"]["on_stopping"][0] <= 0
    fed = ("fed_by_two_friends", "fed_and_losing_one_in_three", "fed_by_new_accounts")
    for way in ("duo_with_a_throwaway", *fed):
        gain, margin = gains[way]["at_the_end"]
        assert gain - margin <= 0, way
        assert gains[way]["on_stopping"][0] < earned / 3, way


def test_starving_a_simulated_thin_queue_seats_any_four_within_90_s():
    assert ladder_waits.simulate(1, 1800, a_minute=4)["longest_with_four_and_no_table_s"] < 90
    busy = ladder_waits.simulate(1, 10, held=100)
    assert busy["within_45_to_55"] >= 0.9
