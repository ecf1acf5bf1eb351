"""The decks of cards."""

from collections.abc import Iterable

from games.engine.pieces import JOKER, Deck

_TERMS = {"noun": "card", "set": "set", "suit": "suit", "rank": "rank", "ace": "ace"}


def _spanish(ranks: Iterable[int]) -> Deck:
    printed = list(ranks)
    return Deck(
        "spanish",
        [[f"{rank}{suit}" for rank in printed] for suit in "oceb"],
        suit_names=("oros", "copas", "espadas", "bastos"),
        terms=_TERMS,
    )


FRENCH = Deck(
    "french",
    [[f"{rank}{suit}" for rank in ("A", *range(2, 11), "J", "Q", "K")] for suit in "SHDC"],
    specials=(JOKER,),
    suit_names=("spades", "hearts", "diamonds", "clubs"),
    terms=_TERMS,
)
SPANISH_48 = _spanish(range(1, 13))
# With no 8s or 9s, the 7 and the sota are neighbours.
SPANISH_40 = _spanish([*range(1, 8), 10, 11, 12])
