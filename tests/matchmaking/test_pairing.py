from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchmaking import pairing
from matchmaking.pairing import Waiting, widest_lead, window

skills, waits = st.floats(-50, 100), st.floats(0, 120)


def line(*tickets):
    return [Waiting(skill, waited, (player,)) for player, (skill, waited) in enumerate(tickets)]


def duo(first, skill=26, waited=0):
    return Waiting(skill, waited, (first, first + 1))


def by_skill(tickets):
    return list(pairing.by_skill(tickets))


def as_they_come(tickets, seats):
    return list(pairing.as_they_come(tickets, seats))


@st.composite
def crowds(draw, least_wait=0):
    """Solos and duos, some of whom have blocked or lately met each other."""
    sizes = draw(st.lists(st.sampled_from([1, 1, 2]), max_size=24))
    others = st.sets(st.integers(0, 48), max_size=6)
    return [
        Waiting(
            draw(skills),
            draw(st.floats(least_wait, 120)),
            tuple(range(2 * number, 2 * number + size)),
            draw(others),
            draw(others),
        )
        for number, size in enumerate(sizes)
    ]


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
    assert by_skill(line((20, 30), (25, 1), (25, 1), (30, 1))) != []


@given(waits, waits)
def test_starving_the_window_only_widens(waited, more):
    assert window(waited + more) >= window(waited)
    assert widest_lead(waited + more) >= widest_lead(waited)


@given(skills, st.booleans(), crowds())
def test_starving_whoever_has_waited_longest_is_seated_if_any_table_can_be(skill, paired, crowd):
    oldest = Waiting(skill, 121, (100, 101)[: 1 + paired], range(50), range(50))
    solos, duos = (sum(len(each.players) == n for each in crowd) for n in (1, 2))
    possible = (duos or solos >= 2) if paired else (solos >= 3 or (solos and duos))
    assert any(100 in table for table in by_skill([oldest, *crowd])) == bool(possible)


@given(crowds(least_wait=pairing.BLOCKED_AFTER_S))
def test_starving_after_70_s_fewer_than_four_are_left(crowd):
    assert len(by_skill(crowd)) == sum(len(each.players) for each in crowd) // 4


@given(crowds())
def test_two_seats_tables_are_of_four_different_people_and_keep_duos_together(crowd):
    tables = by_skill(crowd)
    seated = [player for table in tables for player in table]
    assert len(set(seated)) == len(seated) == 4 * len(tables)
    sides = {frozenset(table[side::2]) for table in tables for side in (0, 1)}
    for ticket in crowd:
        if len(ticket.players) == 2 and set(ticket.players) & set(seated):
            assert frozenset(ticket.players) in sides
    assert by_skill(crowd[::-1]) == tables


@given(st.lists(st.integers(0, 60), min_size=4, max_size=4))
def test_no_split_is_more_even(levels):
    def gap(seats):
        return abs(levels[seats[0]] + levels[seats[2]] - levels[seats[1]] - levels[seats[3]])

    [table] = by_skill(line(*[(level, 90) for level in levels]))
    assert gap(table) == min(map(gap, permutations(range(4))))


def test_duos_meet_duos_first_and_strangers_after_a_wait():
    solos = line((26, 0), (26, 0))
    assert by_skill([duo(10), *solos]) == []
    assert by_skill([duo(10, waited=15), *solos]) == [[10, 0, 11, 1]]
    assert by_skill([duo(10, waited=15), duo(20, 27), *solos]) == [[10, 20, 11, 21]]


@pytest.mark.parametrize(("why", "until"), [("recent", 10), ("blocked", 70)])
def test_some_are_kept_apart_where_the_queue_allows(why, until):
    def table(waited, count):
        first, *others = line(*[(25, waited)] * count)
        return by_skill([first._replace(**{why: [1]}), *others])

    assert table(until - 1, 4) == []
    assert [set(each) for each in table(until, 4)] == [{0, 1, 2, 3}]
    assert [set(each) for each in table(120, 5)] == [{0, 2, 3, 4}]


def test_quick_play_seats_fours_at_once_and_gives_the_rest_bots_after_a_wait():
    assert as_they_come(line(*[(25, 2.9)] * 5), 4) == [[0, 1, 2, 3]]
    assert as_they_come(line((99, 0), (1, 3)), 4) == [[1, 0, "regular", "regular"]]


def test_a_game_for_two_seats_pairs_but_not_across_a_block():
    first, *others = line(*[(25, 3)] * 5)
    assert as_they_come([first, *others], 2) == [[0, 1], [2, 3], [4, "regular"]]
    apart = as_they_come([first._replace(blocked=[1]), *others], 2)
    assert apart == [[0, 2], [1, 3], [4, "regular"]]
