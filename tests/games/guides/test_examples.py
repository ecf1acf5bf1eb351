import json

import pytest
from django.template import engines

from games.guides.examples import Disagreement
from games.rules import find

OPENING = {"hands": ["10H JH QH 7S 7D 7C 2S", None], "phase": "play"}
ENOUGH, SHORT = "meld 10H JH QH / 7S 7D 7C", "meld 7S 7D 7C"


def render(source, key="konkan"):
    return engines["django"].from_string("{% load guides %}" + source).render({"rules": find(key)})


def example(moves, expect):
    body = json.dumps(OPENING | {"moves": moves, "expect": expect})
    return render('{% example "A caption." %}' + body + "{% endexample %}")


def test_an_example_shows_the_engines_verdict():
    assert "You are open, with 51." in example([ENOUGH], {"opened": 51})
    assert "These melds make 21, but" in example([SHORT], {"refused": "short_opening"})


def test_the_card_game_spells_its_konkan_its_own_way():
    assert "A Konkan." in example([ENOUGH, "discard 2S"], {"points": [-10, 100]})


@pytest.mark.parametrize(
    ("moves", "expect"),
    [
        ([ENOUGH], {"opened": 52}),
        ([ENOUGH], {"refused": "short_opening"}),
        ([ENOUGH], {}),
        ([SHORT], {"opened": None}),
        ([SHORT, "discard 2S"], {"refused": "short_opening"}),
        ([ENOUGH, "discard 2S"], {"opened": 51}),
    ],
    ids=["value", "allowed", "no claim", "unstated refusal", "unplayed move", "unstated points"],
)
def test_an_example_that_the_engine_does_not_bear_out_fails(moves, expect):
    with pytest.raises(Disagreement):
        example(moves, expect)


@pytest.mark.parametrize("claim", ['"8S 8H 8C" 25', '"8S 8H 8C" "gap"', '"8S 9S JS" 27'])
def test_a_meld_that_the_engine_reads_otherwise_fails(claim):
    with pytest.raises(Disagreement):
        render("{% meld " + claim + ' "A caption." %}')


@pytest.mark.parametrize(
    ("key", "pieces", "name"),
    [
        ("erbil", "R13 * @", "red 13, Joker, Antique (yellow 4)"),
        ("konkan", "AS 10D *", "ace of spades, 10 of diamonds, joker"),
        ("conquian", "1o 10e", "1 of oros, sota of espadas"),
    ],
)
def test_a_picture_is_named_by_its_pieces(key, pieces, name):
    assert f'role="img" aria-label="{name}"' in render('{% pieces "' + pieces + '" %}', key)
