"""What a history comes to."""

import random

from fairplay.scoring.detectors import DETECTORS, WINDOW
from tests.bench.cheats_careers import first_flags
from tests.fairplay.matches import line

TELLING, AGAINST = [1.0] * 8, [1.0, -1.0] * 4


def flags(lines):
    return first_flags(lines, DETECTORS)


def test_looking_after_every_match_seldom_flags_chance():
    chance = random.Random(0)

    def rounds():
        return [chance.gauss(0, chance.choice([0.3, 1, 3])) for _ in range(8)]

    careers = ([line(feeding=rounds(), sharing=rounds()) for _ in range(20)] for _ in range(600))
    assert sum(bool(first_flags(each, ["feeding", "sharing"])) for each in careers) <= 6


def test_no_one_match_opens_a_case():
    worst = {"lapses": 60, "hard": 60, "agreed": 60, "times": [1] * 60, "left": True}
    assert flags([line(False, feeding=[99.0] * 8, sharing=[99.0] * 8, **worst)]) == {}


def test_nothing_to_go_on_is_no_evidence():
    assert flags([line(False, partner=None, against=[None], throws=0, times=[])] * WINDOW) == {}


def test_sharing_is_a_matter_of_one_pair():
    with_others = [line(partner=5, sharing=[-1.0] * 8)] * 10
    history = [*with_others, line(sharing=TELLING), *with_others, line(sharing=TELLING)]
    assert flags(history) == {"sharing": len(history)}
    assert DETECTORS["sharing"].strongest(history).other == 3


def test_a_feeder_who_feeds_only_a_friend_is_found_with_the_friend():
    strangers = [line(against=(n, 4), feeding=[-1.0] * 8) for n in range(10, 20)]
    history = [line(feeding=TELLING), *strangers, line(feeding=TELLING)]
    assert flags(history) == {"feeding": len(history)}
    assert DETECTORS["feeding"].strongest(history).other == 2


def test_a_long_honest_past_does_not_hide_a_new_habit():
    past = [line(feeding=[3.0, -3.0] * 4)] * 30
    assert flags([*past, *[line(feeding=TELLING)] * 10]).keys() == {"feeding"}
    assert flags([*past, *[line(feeding=AGAINST)] * 10]) == {}


def test_a_strong_player_is_not_a_program():
    assert flags([line(hard=14, agreed=11)] * WINDOW) == {}
    assert flags([line(hard=14, agreed=14)] * 5).keys() == {"program"}


def test_timing_is_mechanical_if_instant_or_even():
    instant, even = [50, 100, 400] * 10, [2000, 2100, 2200] * 10 + [14_000] * 3
    assert flags([line(times=instant)] * 5) == flags([line(times=even)] * 5) == {"timing": 4}
    assert flags([line(times=[500, 700, 1200] * 10)] * WINDOW) == {}


def test_a_weak_player_is_not_a_thrower():
    assert flags([line(n % 4 == 0, lapses=9) for n in range(WINDOW)]) == {}
    strangers = ((n + 10, n + 50) for n in range(8))
    thrown = [line(n % 2, them, lapses=9 * (1 - n % 2)) for n, them in enumerate(strangers)]
    assert flags(thrown).keys() == {"throwing"}


def test_losing_often_to_one_opponent_is_not_trading():
    assert flags([line(False)] * WINDOW) == {}


def test_one_who_leaves_every_lost_match_trades_with_nobody():
    lost = [line(False, (2 if n % 3 == 0 else n + 10, n + 50), left=True) for n in range(WINDOW)]
    assert flags(lost) == {}


def test_leaving_only_against_one_opponent_is_trading():
    history = [line(False, (n + 10, n + 50)) for n in range(10)]
    history += [line(False, (n + 70, 2), left=True) for n in range(6)]
    assert flags(history).keys() == {"trading"}
    assert DETECTORS["trading"].strongest(history).other == 2


def test_taking_turns_at_winning_is_trading():
    assert flags([line(n % 2 == 0) for n in range(20)]).keys() == {"trading"}
