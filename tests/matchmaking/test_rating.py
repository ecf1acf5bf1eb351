import random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchmaking import rating
from matchmaking.rating import Form

SIDES = [0, 1, 0, 1]
forms = st.builds(
    Form, st.floats(-100, 150), st.floats(1, 9), st.integers(0, 5000), st.integers(0, 9)
)


def after(table, winner, left=()):
    def changed(seat, form):
        change = rating.change(seat, table, SIDES, rating.outcome(seat, SIDES, [winner], left))
        skill, doubt = form.skill + change.skill, form.doubt + change.doubt
        return Form(skill, doubt, form.points + change.points, form.played + 1)

    return [changed(seat, form) for seat, form in enumerate(table)]


def career(seed, true_skill=25.0, quits=0.0, throws_first=0, matches=150):
    """Final points, for a player who always meets three others of their hidden skill."""
    luck, own = random.Random(seed), Form()
    for played in range(matches):
        other = Form(own.skill)
        won = luck.random() < rating.odds([Form(true_skill), other], [other, other])
        # Most who are behind go on to lose, and some would have come back.
        behind = luck.random() < (0.2 if won else 0.8)
        leaves = (luck.random() < quits and behind) or played < throws_first
        own = after([own, other, other, other], int(not won), [0] * leaves)[0]
    return own.points


@given(st.lists(forms, min_size=4, max_size=4), st.integers(0, 3))
def test_a_win_never_lowers_a_loss_never_raises_and_a_draw_changes_nothing(table, seat):
    win, loss, draw = (rating.change(seat, table, SIDES, each) for each in ("win", "loss", "draw"))
    assert win.points >= 0 >= loss.points >= -table[seat].points
    assert win.skill >= 0 >= loss.skill
    assert draw == ("draw", 0, 0, 0)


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


def test_an_even_match_moves_16_points_and_a_placement_32():
    assert [form.points for form in after([Form(played=5)] * 4, 0)] == [1016, 984] * 2
    assert [form.points for form in after([Form(played=4)] * 4, 1)] == [968, 1032] * 2


def test_points_settle_in_the_order_of_true_skill():
    weak, even, strong = (mean(career(s, level) for s in range(8)) for level in (15, 25, 35))
    assert weak + 100 < even < strong - 100


@pytest.mark.parametrize("trick", [{"quits": 0.3}, {"quits": 1}, {"throws_first": 20}])
def test_farming_quitting_or_losing_on_purpose_earns_less_than_honest_play(trick):
    assert sum(career(seed, **trick) - career(seed) for seed in range(8)) < 0


def test_farming_the_same_feeders_dries_up():
    table, gains = [Form()] * 4, []
    for _ in range(200):
        before, table = table[0].points, after(table, 0)
        gains.append(table[0].points - before)
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] <= 1
