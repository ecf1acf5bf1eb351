"""Every game, seat count and combination of options, under seeded random play."""

import pytest

from games.rules import RULES
from tests.support.invariants import play_checked, ways_to_play

WAYS = [way for key in RULES for way in ways_to_play(key)]


def name(way):
    return "-".join(map(str, [way["rules"], way["seats"], *way["options"].values()]))


@pytest.mark.parametrize("way", WAYS, ids=name)
def test_the_invariants_hold_and_the_match_ends(way):
    assert play_checked(way, seed=WAYS.index(way), every=25).over


@pytest.mark.parametrize("rules", RULES)
def test_bots_alone_are_never_refused_and_someone_wins(rules):
    way = {"rules": rules, "seats": RULES[rules].seat_counts[0]}
    assert play_checked(way, seed=1, wildness=0, every=3).match.winners
