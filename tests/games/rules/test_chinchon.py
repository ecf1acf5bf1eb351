import pytest

from games.engine.match import Match
from games.engine.refusal import Refusal
from games.rules import find
from tests.support import referee
from tests.support.referee import accepted, refused

EXAMPLE = "1o 2o 3o 12o 12c 12e 4c"
# A run of bastos, and 21 unmatched.
THEIRS = "4b 5b 6b 7b 10c 11e 1c"


def play(held, *moves, others=(THEIRS,), options=None, **more):
    position = {"hands": [held, *others], "phase": "play"} | more
    return referee.play("chinchon", position, *moves, options=options)


@pytest.mark.parametrize(("deck", "stock"), [(40, 18), (48, 26)])
def test_the_deal(deck, stock):
    match = Match(find("chinchon", 3, {"deck": deck}))
    match.deal(b"key")
    view = match.view(None)
    assert (view["counts"], view["stock_left"], view["phase"]) == ([7] * 3, stock, "draw")
    assert (len(view["discards"].split()), view["turn"]) == (1, (view["dealer"] + 1) % 3)


def test_the_example():
    assert play(EXAMPLE, "draw", "close 4c", phase="draw", stock="2b")["points"] == [2, 21]


def test_closing_needs_five_or_less():
    assert play(f"{EXAMPLE} 5e", "close 4c")["points"][0] == 5
    assert refused(play(f"{EXAMPLE} 6e", "close 4c")) == "too_high"


def test_the_view_gives_the_unmatched_totals():
    given = {"hands": [f"{EXAMPLE} 2b", THEIRS], "phase": "play"}
    match = Match.from_position(find("chinchon"), given)
    mine, theirs = match.view(0), match.view(1)
    assert (mine["unmatched"], mine["unmatched_after"]["2b"], theirs["unmatched"]) == (2, 4, 21)
    assert (mine["fits"], theirs["fits"]) == (["close 4c", "close 2b"], [])


def test_only_the_closer_scores_minus_ten_and_there_is_no_undercut():
    clean = "4b 5b 6b 7b 11o 11c 11e"
    assert play(f"{EXAMPLE} 4o", "close 4c", others=[clean])["points"] == [-10, 0]
    assert play(f"{EXAMPLE} 5e", "close 5e", others=[clean])["points"] == [4, 0]


def test_there_is_no_laying_off_and_the_ace_is_low():
    assert play(f"{EXAMPLE} 2b", "close 4c", others=["4o 11b 12b 1b"])["points"][1] == 25


@pytest.mark.parametrize(("deck", "points"), [(40, 0), (48, 23)])
def test_the_seven_and_the_sota_are_neighbours_only_with_forty_cards(deck, points):
    answer = play(f"{EXAMPLE} 2b", "close 4c", others=["6b 7b 10b"], options={"deck": deck})
    assert answer["points"][1] == points


def test_there_are_no_eights_among_forty_cards():
    assert refused(play(f"{EXAMPLE} 2b", "discard 8o")) == "not_in_play"
    with pytest.raises(Refusal, match="8o"):
        play("8o")


def test_a_chinchon_wins_the_match_at_once():
    answer = play("4o 5o 6o 7o 10o 11o 12o 1e", "close 1e", totals=[99, 0])
    assert (answer["next"], answer["winners"], answer["totals"]) == ("over", [0], [99, 0])


def test_two_runs_of_one_suit_are_no_chinchon():
    assert play("1o 2o 3o 7o 10o 11o 12o 1e", "close 1e")["points"][0] == -10


@pytest.mark.parametrize(
    ("limit", "totals", "winners"),
    [
        (100, [0, 79], None),
        (100, [0, 80], [0]),
        (50, [0, 30], [0]),
        (100, [99, 0], [1]),
        (100, [100, 80], [1]),
        (100, [100, 81], [0]),
    ],
)
def test_over_the_limit_you_are_out(limit, totals, winners):
    answer = play(f"{EXAMPLE} 2b", "close 4c", totals=totals, options={"limit": limit})
    assert answer["winners"] == winners


@pytest.mark.parametrize(
    "third",
    [{"totals": [99, 90, 101]}, {"totals": [10, 90, 0], "seats": [{}, {}, {"eliminated": True}]}],
)
def test_a_player_who_went_out_earlier_cannot_win(third):
    assert play(f"{EXAMPLE} 2b", "close 2b", others=[THEIRS, ""], **third)["winners"] == [0]


def test_a_player_who_is_out_is_passed_over():
    after = accepted(play(f"{EXAMPLE} 2b", "discard 2b", others=[None, None], totals=[0, 101, 0]))
    assert (after["turn"], after["hands"][1]) == (2, "")


@pytest.mark.parametrize(
    ("move", "going", "void"),
    [
        ("draw", {"phase": "draw", "stock_left": 0, "reshuffles": 2}, {"reshuffles": 3}),
        ("discard 4c", {"turns": 98}, {"turns": 99}),
    ],
)
def test_the_round_is_replayed_at_the_fourth_reshuffle_or_fifty_turns_each(move, going, void):
    assert play(EXAMPLE, move, **going)["next"] is None
    answer = play(EXAMPLE, move, **going | void)
    assert (answer["points"], answer["next"]) == ([0, 0], "round")
