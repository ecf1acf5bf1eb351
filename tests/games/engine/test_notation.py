import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.refusal import Refusal
from games.rules.tiles.play import GRAMMAR


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  DRAW\n", "draw"),
        ("discard r١٣", "discard R13"),
        ("\u200fadd ۲ LOW *", "add 2 low *"),
        ("meld r9,k9، y9/k7\u00a0* k9 /", "meld R9 K9 Y9 / K7 * K9"),
        ("Finish Discard b1", "finish discard B1"),
        ("choose Xarbat", "choose xarbat"),
    ],
)
def test_what_people_type_reads_like_clean_input(typed, clean):
    assert GRAMMAR.parse(typed) == GRAMMAR.parse(clean)
    assert GRAMMAR.parse(typed).text == clean


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "starts with one of"),
        ("pass", "starts with one of"),
        ("discard", '"discard PIECE"'),
        ("discard R14", 'no tile "r14"'),
        ("add K10", "NUMBER"),
        ("finish R1 R2 R3", "discard PIECE"),
        ("choose all", "xarbat.joker.none"),
        ("meld " + "R1 " * 100, "at most 200"),
    ],
)
def test_a_misshapen_move_is_told_its_shape(typed, message):
    with pytest.raises(Refusal, match=message):
        GRAMMAR.parse(typed)


WORDS = [*GRAMMAR.verbs, "R1", "k13", "*", "@", "/", "set", "low", "2", "-1", "{x}", "none"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=7).map(" ".join))
def test_any_text_is_refused_or_round_trips(text):
    try:
        move = GRAMMAR.parse(text)
    except Refusal as refusal:
        move = refusal.shown()["code"]
    assert move in ("bad_move", "unknown_piece") or GRAMMAR.parse(move.text) == move
