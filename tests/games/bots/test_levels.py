"""What every level of every game must do, from wherever a person may leave a turn."""

import copy
import random
from functools import cache
from itertools import islice

import pytest

from games.bots import EXPERT, LEVELS, move_in, strategy
from games.engine.refusal import Refusal
from games.rules import RULES
from tests.support import playouts
from tests.support.invariants import ways_to_play

TABLES = [(key, seats) for key, rules in RULES.items() for seats in rules.seat_counts]
MATCHES, STEPS, EVERY = 3, 300, 20
LONGEST_TURN = 40

every_table = pytest.mark.parametrize(("key", "seats"), TABLES)


@cache
def states(key, seats):
    """Sittings in mid-round, reached by wild play with assorted options."""
    chance, found = random.Random(f"{key}/{seats}"), []
    ways = [way for way in ways_to_play(key) if way["seats"] == seats]
    for seed in range(MATCHES):
        at = playouts.sitting(seed, **chance.choice(ways))
        for entry in islice(playouts.entries(at, seed, wildness=0.5), STEPS):
            try:
                at.apply(entry)
            except Refusal:
                continue
            # A turn that is half done is the likeliest to trip a bot, and phases can be rare.
            round = at.match.playing
            if round and (round.phase not in ("draw", "play") or not chance.randrange(EVERY)):
                found.append(twin(at, at.match))
    assert found
    return found


def twin(original, match):
    shared = (match.rules, match.round.melding)
    return copy.deepcopy(original, {id(each): each for each in shared})


def play(match, move):
    match.play(match.rules.grammar.parse(move))


@every_table
@pytest.mark.parametrize("level", LEVELS)
def test_its_moves_are_legal_and_end_the_turn(key, seats, level):
    for at in states(key, seats):
        match, moves = twin(at.match, at.match), []
        began = match.round.turn, match.round.turns
        while match.playing and (match.round.turn, match.round.turns) == began:
            moves.append(move_in(match, level))
            play(match, moves[-1])
            assert len(moves) < LONGEST_TURN, moves


@every_table
@pytest.mark.parametrize("level", LEVELS)
def test_its_choice_does_not_depend_on_hidden_pieces(key, seats, level):
    chance = random.Random(0)
    for at in states(key, seats):
        other = playouts.with_other_secrets(at, at.match.round.turn, chance)
        assert move_in(other.match, level) == move_in(at.match, level)


@every_table
def test_options_are_legal_explained_and_best_first(key, seats):
    for at in states(key, seats):
        match, round = at.match, at.match.round
        options = strategy(match.rules).options(match.rules, match.view(round.turn), round.past)
        moves, worths = [each.move for each in options], [each.worth for each in options]
        assert moves[0] == move_in(match, EXPERT)
        assert len(set(moves)) == len(moves)
        assert worths == sorted(worths, reverse=True)
        for option in options:
            assert option.reason.sentence.format(**option.details).endswith(".")
            play(twin(match, match), option.move)


@every_table
def test_nearness_is_known_in_and_out_of_turn(key, seats):
    for at in states(key, seats):
        rules = at.match.rules
        for seat in range(seats):
            view = at.match.view(seat)
            missing, outs = strategy(rules).nearness(rules, view)
            assert missing >= 0
            assert outs <= set(at.match.round.melding.faces)
            assert missing or not outs
