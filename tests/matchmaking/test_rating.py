import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchmaking import rating, tiers
from matchmaking.rating import Form
from matchmaking.verdicts import NEWCOMER, SIDES, Entrant, Meeting, judge
from tests.bench import ladder_farming, ladder_waits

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


@pytest.mark.parametrize("opponent", [2, NEWCOMER])
def test_farming_one_sided_series_dry_up_and_even_ones_do_not(opponent):
    def after(wins, losses=0, margin=450):
        met = [Meeting("win", [opponent], 0.25)] * wins + [Meeting("loss", [opponent])] * losses
        table = four({"meetings": met})
        table[1] = table[1]._replace(form=Form())
        return first_of(table, margin)

    assert [after(wins).weight for wins in range(6)] == [1, 1, 0.5, 0.25, 0, 0]
    assert after(20, 10).weight == after(0, 4).weight == after(9, margin=-450).weight == 1
    assert after(6).step == (-1.5, 0, 0)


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
    for way in ("duo_with_a_throwaway", "fed_by_two_friends", "fed_by_new_accounts"):
        gain, margin = gains[way]["at_the_end"]
        assert gain - margin <= 0, way
        assert gains[way]["on_stopping"][0] < earned / 3, way


def test_starving_a_simulated_thin_queue_seats_any_four_within_90_s():
    assert ladder_waits.simulate(1, 1800, a_minute=4)["longest_with_four_and_no_table_s"] < 90
    busy = ladder_waits.simulate(1, 10, held=100)
    assert busy["within_45_to_55"] >= 0.9
