import json
from collections import Counter
from pathlib import Path

import pytest

from games.engine.record import sit_down, verify
from games.engine.sitting import Entry
from games.rules import RULES, find
from games.stats.feats import Feats, fold
from games.stats.templatetags.stats import finish_title
from tests.support.playouts import sitting

RECORDS = sorted((Path(__file__).parents[1] / "rules/records").glob("*.json"))
POSITION = {
    "hands": ["R11 R12 R13 B11 B12 B13 Y10 Y11 Y12 K8 K10 R1", None, None, None],
    "cap": "Y5",
    "melds": [{"seat": 1, "pieces": "K7 * K9"}],
    "seats": [{}, {"opened": 81}, {}, {}],
    "phase": "play",
}
OPENING = ["meld R11 R12 R13 / B11 B12 B13", "meld Y10 Y11 Y12"]
GOING_OUT = ["swap 1 K8", "add 1 K10", "add 1 low *", "discard R1"]


def feats(moves, actor="player"):
    log = [Entry(0, None, "table", "deal"), *(Entry(0, 0, actor, move) for move in moves)]
    return fold(sitting(position=POSITION), log)


def test_an_opening_a_steal_and_a_finish():
    mine, *others = feats(OPENING + GOING_OUT)
    assert mine == Feats(Counter(normal=1), steals=1, openings=[90])
    assert others == [Feats()] * 3


def test_melds_that_fall_short_are_no_opening():
    assert feats([OPENING[0], "discard R1"])[0] == Feats()


def test_an_opening_counts_though_the_match_stops_in_its_round():
    assert feats(OPENING)[0] == Feats(openings=[90])


def test_what_a_stand_in_plays_is_to_nobodys_credit():
    assert feats(OPENING + GOING_OUT, "bot") == [Feats()] * 4


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_every_game_agrees_with_its_score_sheet(path):
    record = verify(find, json.loads(path.read_text()))
    # The clock's moves stay its own, since they count towards an absence.
    log = [
        Entry(each.ms, each.seat, "player", each.text) if each.actor == "bot" else each
        for each in record.log
    ]
    folded = fold(sit_down(find, record.settings, bytes.fromhex(record.secret)), log)
    for seat, own in enumerate(folded):
        assert own.finishes == Counter(r["ending"] for r in record.sheet if r["finisher"] == seat)
        assert own.steals == sum(each.seat == seat and "swap" in each.text for each in log)
        assert len(own.openings) <= len(record.sheet)
    assert any(own.openings for own in folded) == bool(find(record.settings["rules"]).opening)


def test_every_kind_of_finish_has_a_title():
    for key, rules in RULES.items():
        round = sitting(rules=key, seats=rules.seat_counts[0]).match.deal(b"")
        assert all(finish_title(kind) != kind for kind in round.endings)
