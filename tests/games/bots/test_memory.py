from collections import Counter

import pytest

from games.bots import REGULAR, move_in
from games.bots.memory import Memory
from games.engine.match import Match
from games.rules import find

TABLES = [
    ("erbil", 4, {}),
    ("sulaymaniyah", 2, {}),
    ("konkan", 3, {"discard_must_meld": False}),
    ("hand-partners", 4, {}),
    ("chinchon", 2, {}),
]


def remembered(match, seat):
    view = match.view(seat)
    return Memory(match.rules.supply(view.get("cap")), view, match.round.past)


def after(*moves, **position):
    rules = find("konkan", 2, {"discard_must_meld": False})
    match = Match.from_position(rules, {"phase": "draw", "discards": "9H"} | position)
    for move in moves:
        match.play(rules.grammar.parse(move))
    return match


@pytest.mark.parametrize(("key", "seats", "options"), TABLES)
def test_held_pieces_are_held_and_the_unseen_are_exactly_the_rest(key, seats, options):
    known = 0
    for seed in range(4):
        match = Match(find(key, seats, options))
        round = match.deal(bytes([seed]))
        while match.playing:
            for viewer in range(seats):
                memory, rest = remembered(match, viewer), Counter(round.stock)
                for held, hand in zip(memory.held, round.hands, strict=True):
                    assert Counter(held) <= Counter(hand)
                    rest += Counter(hand) - Counter(held)
                assert memory.unseen == rest
                known += len(memory.held[viewer - 1])
            match.play(match.rules.grammar.parse(move_in(match, REGULAR)))
    assert known


def test_it_notes_takes_throws_and_discards_passed_over():
    moves = "take", "discard 2C", "draw", "discard KD"
    memory = remembered(after(*moves, hands=["2C 5S", "KD 4S"], stock="7D"), 1)
    assert memory.taken == [["9H"], []]
    assert memory.thrown == [["2C"], ["KD"]]
    assert memory.declined == [[], ["2C"]]
    assert memory.held == [["9H"], ["4S", "7D"]]


def test_a_take_that_is_put_back_is_forgotten():
    memory = remembered(after("take", "undo", hands=["2C 5S", "KD 4S"]), 1)
    assert memory.taken[0] == memory.held[0] == []
    assert memory.unseen["9H"] == 1


def test_a_stolen_joker_is_known_to_be_held():
    table = {"melds": [{"seat": 1, "pieces": "4S * 6S"}], "seats": [{"opened": 51}] * 2}
    memory = remembered(after("draw", "swap 1 5S", hands=["2C 5S", "KD"], stock="7D", **table), 1)
    assert memory.held[0] == ["*"]
    assert memory.unseen["*"] == 1
