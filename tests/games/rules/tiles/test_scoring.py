"""Finishing, scoring and the Determine round."""

from collections import Counter

import pytest

from games.engine.match import Match
from games.rules import find
from games.rules.tiles import tiles
from tests.games.rules.tiles.table import GHOST, KONKAN, OPEN, TEN, play
from tests.support.referee import accepted, refused

SNEAKY = "R1 R2 R3 / K2 K3 K4 / B2 B3 B4 B5 / R2 K2 B2 Y2"
SNEAKY_TILES = SNEAKY.replace(" /", "")


def pays(theirs, state=OPEN):
    hands = ["R1", theirs, None, None]
    return play(None, "discard R1", hands=hands, seats=[OPEN, state, {}, {}])["points"][1]


def test_the_example():
    hands = ["R1", None, None, "R3 K11"]
    answer = play(None, "discard R1", "draw", hands=hands, seats=[OPEN, {}, {}, OPEN])
    assert (answer["points"], answer["totals"]) == ([0, 100, 0, 13], [113, 0])
    assert (answer["played"], answer["refusal"], answer["winners"]) == (1, None, None)


@pytest.mark.parametrize(
    ("theirs", "state", "points"),
    [
        ("K1 K13 K2", OPEN, 22),
        ("* @", OPEN, 29),
        ("* *", OPEN | {"stolen": 1}, 27),
        ("K2", OPEN | GHOST, 100),
        ("K2", KONKAN, 100),
    ],
)
def test_what_an_opponent_pays(theirs, state, points):
    assert pays(theirs, state) == points


def test_the_dealt_joker_is_laid_before_the_stolen_one():
    moves = ["swap 1 K8", "add 1 high *", "discard R2", "draw", "discard B1"]
    position = {"hands": ["K8 * R2", "", None, None], "stock": "B1", "table": ["K7 * K9"]}
    assert play(None, *moves, seats=[OPEN, OPEN, {}, {}], **position)["points"] == [2, 0, 100, 0]


@pytest.mark.parametrize(("options", "points"), [({}, 13), ({"konkan_surcharge": True}, 113)])
def test_an_open_opponent_after_a_konkan(options, points):
    hands = [f"{TEN} K2 K3 K4 K5 Y7", None, None, "R3 K11"]
    move = f"finish {TEN} / K2 K3 K4 K5 discard Y7"
    answer = play(None, move, hands=hands, seats=[KONKAN, {}, {}, OPEN], options=options)
    assert answer["points"] == [0, 200, 0, points]


def test_a_sneaky_finish_needs_no_minimum_and_earns_no_bonus():
    assert play(f"{SNEAKY_TILES} Y7", f"finish {SNEAKY} discard Y7")["totals"] == [200, 0]


@pytest.mark.parametrize("thrower", [{}, GHOST])
def test_its_last_tile_may_be_taken(thrower):
    position = {"phase": "draw", "discards": "Y2", "seats": [{}, {}, {}, thrower]}
    answer = play(f"{SNEAKY_TILES[:-3]} Y7", "take", f"finish {SNEAKY} discard Y7", **position)
    assert answer["totals"] == [200, 0]


@pytest.mark.parametrize("named", [SNEAKY, SNEAKY.partition(" / ")[2]])
def test_it_may_follow_short_melds(named):
    answer = play(f"{SNEAKY_TILES} Y7", "meld R1 R2 R3", f"finish {named} discard Y7")
    assert [meld["pieces"] for meld in accepted(answer)["melds"]] == SNEAKY.split(" / ")


def test_a_finish_lays_the_whole_hand():
    assert refused(play(f"{SNEAKY_TILES} Y7", "finish R1 R2 R3 discard Y7")) == "not_finished"


def last_round(rules, round, totals, seats=4):
    """Side 0 collects 100 from each opponent, which brings it to `totals`."""
    position = {"hands": ["R1"] + [None] * (seats - 1), "seats": [OPEN] + [{}] * (seats - 1)}
    before = [totals[0] - 50 * seats, totals[1]]
    return play(None, "discard R1", rules=rules, round=round, totals=before, **position)


@pytest.mark.parametrize(
    ("rules", "seats", "round", "gap", "following"),
    [
        ("erbil", 4, 6, 900, "round"),
        ("erbil", 4, 7, 0, "determine"),
        ("erbil", 4, 7, -199, "determine"),
        ("erbil", 4, 7, 200, "forced"),
        ("erbil", 4, 7, -399, "forced"),
        ("erbil", 4, 7, 400, "over"),
        ("erbil", 4, 8, 1, "over"),
        ("erbil", 2, 7, 99, "determine"),
        ("erbil", 2, 7, 100, "forced"),
        ("erbil", 2, 7, 200, "over"),
        ("sulaymaniyah", 4, 7, 599, "forced"),
        ("sulaymaniyah", 4, 7, 600, "over"),
        ("sulaymaniyah", 2, 7, 499, "forced"),
        ("sulaymaniyah", 2, 7, 500, "over"),
        ("quick", 4, 4, 1, "round"),
        ("quick", 4, 5, 0, "determine"),
        ("quick", 4, 5, -1, "over"),
        ("turbo", 4, 3, 0, "determine"),
        ("turbo", 4, 3, 1, "over"),
    ],
)
def test_what_follows_a_round(rules, seats, round, gap, following):
    answer = last_round(rules, round, [1000 + gap, 1000], seats)
    assert answer["next"] == following
    assert answer["winners"] == ([int(gap < 0)] if following == "over" else None)


@pytest.mark.parametrize(("rules", "round"), [("erbil", 8), ("quick", 6)])
def test_level_after_the_extra_round_is_a_draw(rules, round):
    answer = last_round(rules, round, [500, 500])
    assert (answer["next"], answer["winners"]) == ("over", [])


@pytest.mark.parametrize(("totals", "following"), [([0, 10], "determine"), ([0, 250], "forced")])
def test_a_cancelled_determine_round_is_replayed(totals, following):
    position = {"phase": "draw", "stock_left": 0, "reshuffles": 3, "round": 8, "totals": totals}
    assert play("R1", "draw", **position)["next"] == following


def next_deal(move, **position):
    rules = find("erbil")
    given = {"hands": [None, "R1", None, None], "cap": "Y5", "turn": 1, "captain": 2} | position
    match = Match.from_position(rules, given | {"seats": [{}, OPEN, {}, {}]})
    match.play(rules.grammar.parse(move))
    match.deal(b"key")
    return match.position()


def test_the_winner_is_the_next_captain_and_starts_without_drawing():
    dealt = next_deal("discard R1", phase="play")
    assert [len(hand.split()) for hand in dealt["hands"]] == [14, 15, 14, 14]
    assert (dealt["turn"], dealt["phase"], dealt["round"]) == (1, "play", 2)


def test_a_cancelled_round_keeps_its_captain_and_its_number():
    dealt = next_deal("draw", stock_left=0, reshuffles=3)
    assert (dealt["turn"], dealt["round"]) == (2, 1)


@pytest.mark.parametrize(("totals", "chooser"), [([0, 50], 2), ([450, 0], 1)])
def test_the_trailing_team_is_forced_and_its_first_member_chooses(totals, chooser):
    dealt = next_deal("discard R1", phase="play", round=7, totals=totals)
    assert (dealt["phase"], dealt["turn"]) == ("choose", chooser)
    assert [seat["konkan"] for seat in dealt["seats"]] == [n % 2 == chooser % 2 for n in range(4)]


def printed(position, pile):
    return tiles.uncapped(pile.split(), position["cap"])


@pytest.mark.parametrize("choice", ["xarbat", "joker", "none"])
def test_force_konkan(choice):
    given = {"phase": "choose", "turn": 1, "captain": 0}
    before = accepted(play("* @ R1", **given))
    after = accepted(play("* @ R1", f"choose {choice}", **given))
    kept = [printed(before, hand) for hand in before["hands"]] == [
        printed(after, hand) for hand in after["hands"]
    ]
    assert kept is (choice != "xarbat")
    assert choice == "xarbat" or (after["cap"] == "Y5") is (choice == "none")
    everything = " ".join([*after["hands"], after["stock"], after["cap"]])
    assert Counter(printed(after, everything)) == Counter(tiles.BOX)
    assert (after["turn"], after["phase"], after["seats"][3]["konkan"]) == (0, "play", True)
    assert refused(play("* @ R1", f"choose {choice}", "choose none", **given)) == "no_choice"


@pytest.mark.parametrize(("cap", "face"), [("R9", "R8"), ("K1", "K13")])
def test_the_jokers_are_one_below_the_cap(cap, face):
    counts = Counter(tiles.in_play(cap))
    assert (counts[face], counts["*"], counts["@"], counts[cap]) == (0, 2, 2, 1)
    assert tiles.melding(cap).faces["@"] == tiles.DECK.faces[face]


def test_two_players_have_no_partner_bar():
    rules = find("erbil", 2)
    given = {"hands": [None, None], "cap": "Y5"}
    for seats, bar in (([{}, {}], 81), ([{}, {"opened": 95}], 96)):
        assert Match.from_position(rules, given | {"seats": seats}).view(0)["bar"] == bar


def test_turbo_opens_at_61_and_41():
    given = {"hands": [None] * 4, "cap": "Y5", "seats": [{}, {}, {"opened": 61}, {}]}
    match = Match.from_position(find("turbo"), given)
    assert [match.view(seat)["bar"] for seat in range(4)] == [41, 61, None, 61]
