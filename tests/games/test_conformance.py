"""What holds for every game, under seeded random play."""

import random
from collections import Counter

import msgspec
import pytest

from games.engine import record
from games.engine.match import Match
from games.engine.refusal import Caution, Refusal
from games.rules import RULES, find
from games.tables.feed import Feed
from tests.support import playouts
from tests.support.views import patched

GAMES = [(key, seats) for key, rules in RULES.items() for seats in rules.seat_counts]

pytestmark = pytest.mark.parametrize(("rules", "seats"), GAMES)


def pieces(position):
    piles = [*position["hands"], position["stock"], position["discards"]]
    laid = " ".join(meld["pieces"] for meld in position["melds"]).replace("set", "")
    return Counter(" ".join([*piles, laid]).split())


def views(at):
    return {
        viewer: at.match.view(viewer) | {"seq": at.seq(viewer)}
        for viewer in (*range(len(at.status)), None)
    }


@pytest.mark.parametrize("seed", range(2))
def test_pieces_are_conserved_refusals_change_nothing_and_positions_round_trip(rules, seats, seed):
    at, refusals = playouts.sitting(seed, rules=rules, seats=seats), []
    game = at.match.rules
    for step, entry in enumerate(playouts.entries(at, seed)):
        before = at.match.round and (at.match.position(), views(at), at.deadline, at.length)
        try:
            at.apply(entry, careful=step % 2 == 0)
        except Refusal as refusal:
            refusals.append(str(refusal))
            assert (at.match.position(), views(at), at.deadline, at.length) == before
            if isinstance(refusal, Caution):
                at.apply(entry)
        position = at.match.position()
        assert pieces(position) == Counter(game.supply(position.get("cap")))
        if step % 10 == 0:
            assert Match.from_position(game, position).position() == position
    assert {sentence[-1] for sentence in refusals} == {"."}


def test_the_match_ends_and_its_log_replays_exactly(rules, seats):
    at = playouts.sitting(3, rules=rules, seats=seats)
    log = playouts.play_out(at, 3)
    again = playouts.sitting(3, rules=rules, seats=seats)
    for entry in log:
        again.apply(entry)
    assert (again.match.position(), views(again)) == (at.match.position(), views(at))
    written = record.write(find, playouts.settings(rules, seats), playouts.secret(3), log)
    assert record.verify(find, msgspec.to_builtins(written)).winners == at.match.winners


def test_no_view_depends_on_what_it_may_not_see(rules, seats):
    at, chance = playouts.sitting(4, rules=rules, seats=seats), random.Random(4)
    for step, entry in enumerate(playouts.entries(at, 4)):
        try:
            at.apply(entry)
        except Refusal:
            continue
        if step % 7 == 0 and at.match.playing:
            viewer = chance.choice([*range(seats), None])
            twin = playouts.with_other_secrets(at, viewer, chance)
            assert twin.match.view(viewer) == at.match.view(viewer)


def test_an_old_view_and_the_events_since_make_the_fresh_view(rules, seats):
    at = playouts.sitting(5, rules=rules, seats=seats)
    feed, kept = Feed(at), views(at)
    for entry in playouts.entries(at, 5):
        try:
            effect = at.apply(entry)
        except Refusal:
            continue
        for viewer, event in feed.events(entry, effect, None).items():
            kept[viewer] = patched(kept[viewer], event)
            kept[viewer].pop("ms", None)
        assert kept == views(at)


def test_every_move_that_a_view_lists_as_fitting_is_legal(rules, seats):
    at = playouts.sitting(6, rules=rules, seats=seats)
    game = at.match.rules
    for entry in playouts.entries(at, 6, wildness=0):
        at.apply(entry)
        if round := at.match.playing:
            for move in at.match.view(round.turn).get("fits", [])[:2]:
                assert Match.from_position(game, at.match.position()).play(game.grammar.parse(move))
