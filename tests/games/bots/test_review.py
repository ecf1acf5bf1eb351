from statistics import fmean, stdev

import pytest

from games.bots import LEVELS
from games.bots.review import review_round
from games.engine.sitting import Entry
from games.rules import RULES
from tests.support import playouts
from tests.support.reviews import review_of, reviewed_match

SHORT = {
    "erbil": {"rounds": 1},
    "konkan": {"rounds": 3},
    "conquian": {"wins": 3},
    "chinchon": {"limit": 50},
}


@pytest.mark.parametrize("rules", SHORT)
def test_luck_averages_zero_and_the_score_ranks_the_levels(rules):
    reviews = {level: [] for level in LEVELS}
    for seed in range(15):
        levels = [LEVELS[(seed + seat) % 3] for seat in range(2)]
        _, seats = reviewed_match(levels, seed, rules=rules, options=SHORT[rules])
        for level, review in zip(levels, seats, strict=True):
            reviews[level].append(review)
    for found in reviews.values():
        luck = [each.luck.deal + each.luck.jokers + each.luck.draws for each in found]
        assert 0 < abs(fmean(luck)) < 4 * stdev(luck) / len(luck) ** 0.5
    beginner, regular, expert = (fmean(each.score for each in reviews[level]) for level in LEVELS)
    assert beginner < regular < expert == 100


@pytest.mark.parametrize("rules", RULES)
def test_any_play_can_be_reviewed(rules):
    way = {"rules": rules, "seats": RULES[rules].seat_counts[0], "options": SHORT.get(rules, {})}
    at = playouts.sitting(2, **way)
    log = playouts.play_out(at, 2)
    for seat, review in enumerate(review_of(log, 2, **way)):
        assert len(review.nearness) == len(at.match.sheet)
        for line, chart in zip(at.match.sheet, review.nearness, strict=True):
            assert line["finisher"] != seat or chart[-1] == 0
        for slip in review.slips:
            assert (log[slip.entry - 1].seat, log[slip.entry - 1].text) == (seat, slip.played)


def first_turn(moves, stock, others=None, actor="player"):
    hands = ["R5 R6 R7 K9 K10 K11 B2 B3 Y7 Y8 B13 Y13 K13 R1", others, None, None]
    at = playouts.sitting(position={"hands": hands, "cap": "Y5", "stock": stock})
    log = [Entry(0, None, "table", "deal"), *(Entry(0, 0, actor, move) for move in moves)]
    return review_round(at, log)[0]


def test_a_needed_tile_or_a_joker_is_luck_and_a_useless_one_is_not():
    needed, joker, useless = (first_turn(["draw"], tile).luck for tile in ("B4", "*", "K3"))
    assert needed.draws > 0 > useless.draws
    assert joker.jokers == pytest.approx(useless.jokers + 1)


def test_breaking_a_meld_is_a_slip_judged_only_on_what_the_seat_could_know():
    one, other = (
        first_turn(["draw", "discard K10"], stock, theirs).slips
        for stock, theirs in (("K3 Y10", "K10 B10 R10"), ("K3 B1", "Y1 Y2 B7"))
    )
    assert one == other
    assert (one[0].entry, one[0].played) == (3, "discard K10")
    assert one[0].better != one[0].played
    assert one[0].why.endswith(".")


def test_what_the_clock_played_is_not_judged():
    assert first_turn(["timeout", "timeout"], "B4", actor="clock").losses == []
