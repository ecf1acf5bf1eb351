"""The card sprites are complete, self-contained and drawable under the site's CSP."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

ART = Path(__file__).parents[2] / "games/tables/static/tables/art"
SVG = "{http://www.w3.org/2000/svg}"

FRENCH_RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = {
    "french": {f"c{rank}{suit}" for rank in FRENCH_RANKS for suit in "SHDC"} | {"joker", "back"},
    "spanish": {f"c{rank}{suit}" for rank in range(1, 13) for suit in "oceb"} | {"back"},
}
# Text depends on fonts; gradients, clip paths and filters fail in external sprites.
ELEMENTS = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle"}

every_deck = pytest.mark.parametrize("deck", CARDS)


def sprite(deck: str) -> ElementTree.Element:
    return ElementTree.parse(ART / f"{deck}.svg").getroot()


@every_deck
def test_every_card_has_its_symbol(deck: str) -> None:
    boxes = {card.get("id"): card.get("viewBox") for card in sprite(deck).iter(f"{SVG}symbol")}
    assert boxes == dict.fromkeys(CARDS[deck], "0 0 60 84")


@every_deck
def test_every_reference_resolves_and_every_part_is_used(deck: str) -> None:
    root = sprite(deck)
    ids = [element.attrib["id"] for element in root.iter() if "id" in element.attrib]
    assert len(ids) == len(set(ids))
    references = {use.get("href") for use in root.iter(f"{SVG}use")}
    assert references == {f"#{part}" for part in set(ids) - CARDS[deck]}


@every_deck
def test_there_is_no_style_script_or_external_reference(deck: str) -> None:
    for element in sprite(deck).iter():
        assert element.tag.removeprefix(SVG) in ELEMENTS
        for name, value in element.attrib.items():
            assert name != "style"
            assert not name.startswith("on")
            assert "url(" not in value
            assert not name.endswith("href") or value.startswith("#")


@pytest.mark.parametrize(
    ("deck", "ranks", "suits"),
    [("french", range(2, 11), "SHDC"), ("spanish", range(1, 10), "oceb")],
)
def test_number_cards_show_their_index_and_pips(deck: str, ranks: range, suits: str) -> None:
    cards = {card.get("id"): card for card in sprite(deck).iter(f"{SVG}symbol")}
    # The mark under a Spanish index is part of the frame; a French card places its own.
    marks = 1 if deck == "french" else 0
    for rank in ranks:
        for suit in suits:
            parts = [part.get("href") for part in cards[f"c{rank}{suit}"]]
            assert f"#r{rank}" in parts
            assert parts.count(f"#{suit}") == rank + marks


@every_deck
def test_a_deck_is_a_small_download(deck: str) -> None:
    assert len(gzip.compress((ART / f"{deck}.svg").read_bytes())) < 8000
