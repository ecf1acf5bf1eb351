import pytest

from games.bots import BEGINNER, REGULAR, conquian, decide
from games.engine.match import Match
from games.rules import find

RULES = find("conquian")
EIGHT_DOWN = "1o 2o 3o 4o / 12o 12c 12e 12b"


def view(hand, table="", rival=None, theirs="", seat=0, **position):
    melds = [
        {"seat": owner, "pieces": meld}
        for owner, laid in enumerate((table, theirs))
        for meld in laid.split("/")
        if meld
    ]
    given = {"hands": [hand, rival], "melds": melds} | position
    return Match.from_position(RULES, given).view(seat)


def options(*cards, **position):
    return conquian.options(RULES, view(*cards, **position), [])


def best(*cards, **position):
    option = options(*cards, **position)[0]
    return option.move, option.reason.code


def laid(move):
    return set(move.split()[1:]) - {"/"}


def test_it_passes_a_card_that_it_cannot_meld():
    assert [each.move for each in options("6c 7c", EIGHT_DOWN, discards="2e")] == ["pass"]


def test_it_goes_out():
    move, reason = best("6c 7c", EIGHT_DOWN, discards="10c")
    assert (len(laid(move)), reason) == (11, "goes_out")


def test_it_lays_only_what_the_card_needs():
    hand = "1o 2o 3o 6c 7c 12o 12e 4b 5b 10e"
    table, other = options(hand, discards="5c")
    assert (laid(table.move), other.move) == ({"5c", "6c", "7c"}, "pass")
    assert len(laid(decide(RULES, view(hand, discards="5c"), REGULAR))) == 6


def test_it_rearranges_its_table():
    move, _ = best("6o 1c 2c 3c 12o 10e", "3b 4b 5b 6b", discards="6c")
    assert laid(move) == {"3b", "4b", "5b", "6b", "6o", "6c"}


def test_it_passes_a_card_that_would_break_its_hand():
    position = ("6c 7c", EIGHT_DOWN)
    assert best(*position, discards="5o") == ("pass", "pass_keeps")
    assert decide(RULES, view(*position, discards="5o"), REGULAR).startswith("table")


def test_it_takes_that_card_once_its_pair_is_dead():
    assert "5o" in laid(best("6c 7c", EIGHT_DOWN, discards="5c 10c 5o")[0])


def test_it_makes_the_best_of_a_forced_card():
    (option,) = options("6c 7c", EIGHT_DOWN, discards="5o", phase="forced")
    assert "5o" in laid(option.move)


@pytest.mark.parametrize(("gone", "suit"), [("5c 10c", "c"), ("3e 6e", "e")])
def test_it_gives_up_the_pair_whose_outs_are_gone(gone, suit):
    found = options("6c 7c 4e 5e", "1o 2o 3o 4o / 12o 12c 12e", discards=gone, phase="play")
    assert len(found) == 4
    assert found[0].move.endswith(suit)


@pytest.mark.parametrize(("theirs", "thrown"), [("2b 3b 4b", "10e"), ("5e 6e 7e", "1b")])
def test_it_does_not_throw_what_fits_the_next_table(theirs, thrown):
    position = ("6c 7c 1b 10e", "1o 2o 3o 4o / 12o 12c 12e", None, theirs)
    assert best(*position, phase="play")[0] == f"discard {thrown}"


@pytest.mark.parametrize(
    ("rival", "theirs", "answer"),
    [
        ("6c 7c", EIGHT_DOWN, "force"),
        ("6c 7c 1e 3e 10b 11b 12b", "2o 3o 4o", "allow"),
        ("", "1o 2o 3o 4o / 12o 12c 12e / 1c 2c 3c", "allow"),
    ],
)
def test_it_forces_only_when_that_hurts(rival, theirs, answer):
    found = options(None, "", rival, theirs, discards="5o", phase="force", passer=1, offered_by=0)
    assert found[0].move == answer
    assert {option.move for option in found} == {"force", "allow"}


def test_it_allows_a_pass_that_brings_it_the_winning_card():
    position = ("5c 5e", "1b 2b 3b 4b / 11o 11c 11e 11b", "6c 7c", EIGHT_DOWN)
    choice = best(*position, discards="5o", phase="force", passer=1, offered_by=1)
    assert choice == ("allow", "allow_to_take")


def test_the_beginner_misses_some_melds_but_never_the_last():
    def verbs(*cards):
        views = (view(*cards, discards="10c", stock_left=left) for left in range(1, 19))
        return {decide(RULES, each, BEGINNER).split()[0] for each in views}

    assert verbs("6c 7c 1e 4e 2b 10b", "1o 2o 3o 4o") == {"table", "pass"}
    assert verbs("6c 7c", EIGHT_DOWN) == {"table"}


def test_nearness_keeps_the_table_down_and_needs_no_turn():
    assert conquian.nearness(RULES, view("6c 7c", EIGHT_DOWN, turn=1)) == (1, {"5c", "10c"})
