from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from matchmaking.pairing import Waiting, as_they_come, by_skill, window

skills, waits = st.floats(-50, 100), st.floats(0, 120)


def line(*tickets):
    return [Waiting(player, skill, waited) for player, (skill, waited) in enumerate(tickets)]


def test_four_equal_newcomers_are_seated_at_once_and_three_never():
    assert by_skill(line(*[(25, 0)] * 4)) == [[0, 1, 3, 2]]
    assert by_skill(line(*[(25, 9999)] * 3)) == []


def test_the_latest_of_five_equals_is_the_one_left_waiting():
    [table] = by_skill(line((25, 1), (25, 5), (25, 0), (25, 3), (25, 4)))
    assert set(table) == {0, 1, 3, 4}


def test_like_meets_like():
    tables = by_skill(line(*[(10, 70), (40, 70)] * 4))
    assert sorted(map(sorted, tables)) == [[0, 2, 4, 6], [1, 3, 5, 7]]


def test_an_uneven_table_waits_for_the_window():
    assert by_skill(line((20, 1), (25, 1), (25, 1), (30, 1))) == []
    assert by_skill(line((20, 20), (25, 1), (25, 1), (30, 1))) != []


@given(waits, waits)
def test_starving_the_window_only_widens(waited, more):
    assert window(waited + more) >= window(waited)


@given(skills, st.lists(st.tuples(skills, st.floats(0, 89)), min_size=3, max_size=30))
def test_starving_whoever_has_waited_90_s_is_seated_with_any_three(skill, others):
    assert 0 in by_skill(line((skill, 90), *others))[0]


@given(st.lists(st.tuples(skills, waits), max_size=40))
def test_tables_are_of_four_different_people_whatever_the_order_of_tickets(tickets):
    tables = by_skill(line(*tickets))
    seated = [player for table in tables for player in table]
    assert len(set(seated)) == len(seated) == 4 * len(tables)
    assert set(seated) <= set(range(len(tickets)))
    assert by_skill(line(*tickets)[::-1]) == tables


@given(st.lists(st.integers(0, 60), min_size=4, max_size=4))
def test_no_split_is_more_even(levels):
    def gap(seats):
        return abs(levels[seats[0]] + levels[seats[2]] - levels[seats[1]] - levels[seats[3]])

    [table] = by_skill(line(*[(level, 90) for level in levels]))
    assert gap(table) == min(map(gap, permutations(range(4))))


def test_quick_play_seats_fours_at_once_and_gives_the_rest_bots_after_a_wait():
    assert as_they_come(line(*[(25, 2.9)] * 5), 4) == [[0, 1, 2, 3]]
    assert as_they_come(line((99, 0), (1, 3)), 4) == [[1, 0, "regular", "regular"]]


def test_a_game_for_two_seats_pairs():
    assert as_they_come(line(*[(25, 3)] * 5), 2) == [[0, 1], [2, 3], [4, "regular"]]
