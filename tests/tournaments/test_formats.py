import random
from collections import Counter
from functools import cache

import pytest

from tournaments.formats import DOUBLE, SINGLE, SWISS, format_for
from tournaments.formats.bouts import FINAL, LOWER, MAIN, NOBODY, THIRD, Bout, Key
from tournaments.formats.swiss import MOST_ROUNDS, Swiss


def play(scheme, rng, mishaps=0.0, choose=None, on_draw=None):
    """One match at a time, in any order, with sides going out at any moment."""
    bouts, out = {}, set()
    for _ in range(20 * len(scheme.seeds)):
        before, bouts = bouts, scheme.draw(bouts, out)
        if on_draw and len(bouts) > len(before):
            on_draw(before, bouts)
        assert all(bouts[key] == bout for key, bout in before.items() if bout.winner is not None)
        ready = [key for key, bout in bouts.items() if bout.winner is None and all(bout.sides)]
        busy = [seed for key in ready for seed in bouts[key].sides]
        assert len(busy) == len(set(busy))
        assert out.isdisjoint(busy)
        if not ready:
            assert all(bout.winner is not None for bout in bouts.values()), "it is stuck"
            assert scheme.draw(bouts, out) == bouts
            return bouts, out
        for key in rng.sample(ready, rng.randint(1, len(ready))):
            bout = bouts[key]
            if rng.random() < mishaps:
                out.update(rng.choice([bout.sides, bout.sides[:1], [rng.choice(scheme.seeds)]]))
                break
            winner = (choose or rng.choice)(bout.sides)
            bouts[key] = bout._replace(winner=winner, margin=rng.randrange(300))
    raise AssertionError("it never ends")


def losses(bouts):
    return Counter(bout.loser for bout in bouts.values() if bout.loser)


@pytest.mark.parametrize("name", [SINGLE, DOUBLE, SWISS])
@pytest.mark.parametrize("mishaps", [0, 0.1, 0.6])
def test_every_event_ends_with_consistent_places(name, mishaps):
    for sides in range(2, 66):
        scheme = format_for(name, sides)
        bouts, out = play(scheme, random.Random(f"{name}{sides}{mishaps}"), mishaps)
        places, lost = scheme.places(bouts, out), losses(bouts)
        assert places.keys() == set(scheme.seeds) - out
        assert sorted(places.values()) == list(range(1, len(places) + 1))
        if name == SWISS:
            won = [scheme.records(bouts)[seed].wins for seed in list(places)[:8]]
            assert won == sorted(won, reverse=True)
            continue
        # Whoever won a side's last match, and is still in, finishes above it.
        last = {seed: bout for bout in bouts.values() for seed in bout.sides}
        for seed, place in places.items():
            assert places.get(last[seed].winner, 0) <= place
        if not out:
            champion, *others = places
            assert lost[champion] <= (name == DOUBLE)
            fourth = others[2:3] if name == SINGLE else others
            assert all(lost[seed] == 1 + (seed in fourth) for seed in others)


@pytest.mark.parametrize("name", [SINGLE, DOUBLE, SWISS])
def test_byes_go_to_the_top_seeds_and_the_best_side_wins(name):
    for sides in range(2, 66):
        scheme = format_for(name, sides)
        first = [b for key, b in scheme.draw({}, set()).items() if key[:2] == (MAIN, 1)]
        byes = sorted(bout.winner for bout in first if NOBODY in bout.sides)
        wanted = sides % 2 if name == SWISS else 2 ** (sides - 1).bit_length() - sides
        assert byes == list(range(1, wanted + 1))
        order = scheme.order(play(scheme, random.Random(sides), choose=min)[0])
        top = 1 if name == SWISS else min(4, sides)
        assert order[:top] == list(range(1, top + 1))


def test_the_semi_finals_losers_play_for_third_place():
    bouts, _ = play(format_for(SINGLE, 8), random.Random(0), choose=max)
    assert bouts[Key(THIRD, 1, 0)][:3] == (5, 6, 6)
    assert format_for(SINGLE, 8).order(bouts)[:4] == [8, 7, 6, 5]


def test_the_unbeaten_finalist_must_lose_twice():
    scheme, winners = format_for(DOUBLE, 2), iter([1, 2, 2])
    bouts, _ = play(scheme, random.Random(0), choose=lambda sides: next(winners))
    assert list(bouts) == [Key(MAIN, 1, 0), Key(FINAL, 1, 0), Key(FINAL, 2, 0)]
    assert scheme.order(bouts) == [2, 1]
    assert Key(FINAL, 2, 0) not in play(scheme, random.Random(0), choose=min)[0]


def test_the_unbeaten_lead_a_double_elimination_while_it_is_played():
    scheme = format_for(DOUBLE, 8)
    bouts = scheme.draw({}, set())
    for column in ((MAIN, 1), (LOWER, 1)):
        for key in [key for key in bouts if key[:2] == column]:
            bouts[key] = bouts[key]._replace(winner=max(bouts[key].sides))
        bouts = scheme.draw(bouts, set())
    # Four have not lost, two have lost once, and two are out.
    assert scheme.order(bouts) == [5, 6, 7, 8, 3, 4, 1, 2]


def test_a_result_reaches_both_trees():
    reached = format_for(DOUBLE, 4).dependents(Key(MAIN, 2, 0), {})
    assert reached == {Key(LOWER, 2, 0), Key(FINAL, 1, 0), Key(FINAL, 2, 0)}


def fewest_repeats(field, met):
    @cache
    def best(rest):
        if not rest:
            return 0
        first, *others = rest
        return min(
            (frozenset((first, rival)) in met) + best(tuple(o for o in others if o != rival))
            for rival in others
        )

    return best((*field, None) if len(field) % 2 else tuple(field))


def test_swiss_repeats_only_as_often_as_brute_force_must():
    forced = 0

    def check(before, after):
        nonlocal forced
        met = {frozenset(bout.sides) for bout in before.values() if all(bout.sides)}
        new = [bout.sides for key, bout in after.items() if key not in before]
        repeats = sum(frozenset(sides) in met for sides in new)
        field = [seed for sides in new for seed in sides if seed]
        assert repeats == (fewest_repeats(field, met) if repeats else 0)
        forced += repeats

    for seed in range(150):
        rng = random.Random(seed)
        play(Swiss(rng.randint(2, 14), rng.randint(1, MOST_ROUNDS)), rng, 0.1, on_draw=check)
    assert forced


@pytest.mark.parametrize("rounds", [None, 5, MOST_ROUNDS])
def test_a_swiss_that_nobody_leaves_has_no_repeat_and_no_second_bye(rounds):
    for sides in range(2, 66):
        scheme = Swiss(sides, rounds)
        bouts, _ = play(scheme, random.Random(sides))
        assert len({frozenset(bout.sides) for bout in bouts.values()}) == len(bouts)
        assert len(bouts) == scheme.rounds * ((sides + 1) // 2)


def test_swiss_pairs_sides_with_equal_wins():
    bouts, _ = play(Swiss(16), random.Random(1), choose=min)
    assert bouts[Key(MAIN, 1, 0)].sides == (1, 9)
    assert bouts[Key(MAIN, 2, 0)].sides == (1, 5)
    assert bouts[Key(MAIN, 4, 0)].sides == (1, 2)


def test_swiss_tie_breaks_come_in_their_stated_order():
    results = [
        [(1, 4, 4, 10), (2, 5, 5, 10), (3, 6, 6, 300)],
        [(4, 5, 4, 1), (6, 1, 1, 5), (2, 3, 3, 5)],
    ]
    bouts = {
        Key(MAIN, round, slot): Bout(*bout)
        for round, row in enumerate(results, 1)
        for slot, bout in enumerate(row)
    }
    scheme = Swiss(6, 2)
    assert scheme.records(bouts)[1] == (1, 3, 1, -5)
    # 6 and 5 are level on Buchholz, and 6 beat the better side; 3 met the weakest.
    assert scheme.order(bouts) == [4, 1, 6, 5, 3, 2]
