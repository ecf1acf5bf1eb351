"""What one seat's view comes to, in a game where melds are laid."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from games.bots.regular import read_laid
from games.engine.distance import Distance, to_finish
from games.engine.melds import Meld, Melding
from games.engine.pieces import JOKER, Piece
from games.engine.round import View


class Extension(NamedTuple):
    """Pieces that go, one after the other, on one end of a table meld."""

    number: int
    end: str
    pieces: tuple[Piece, ...]
    meld: Meld

    @property
    def first_move(self) -> str:
        return " ".join(filter(None, ("add", str(self.number), self.end, self.pieces[0])))


def whole_hand(view: View) -> list[Piece]:
    """The rack, and the provisional melds that can still come back to it."""
    short = (laid["pieces"] for laid in view["melds"] if laid.get("provisional"))
    return " ".join([view["hand"], *short]).split()


def extensions(terms: Melding, view: View) -> list[Extension]:
    """Those of one piece and of two: any more could be laid as a meld of their own."""
    return [
        each
        for number, laid in enumerate(view["melds"], 1)
        if not laid.get("provisional")
        for each in _on_table(terms, number, laid["pieces"])
        if each.end not in laid.get("closed", ())
    ]


def extending(terms: Melding, number: int, meld: Meld) -> Iterator[Extension]:
    for piece, ends in terms.fits(meld).adds.items():
        for end in ends:
            longer = terms.added(meld, piece, end)
            yield Extension(number, end, (piece,), longer)
            for second, then in terms.fits(longer).adds.items():
                if end in then:
                    yield Extension(number, end, (piece, second), terms.added(longer, second, end))


def addable(ends: Iterable[Extension]) -> set[Piece]:
    return {each.pieces[0] for each in ends} - {JOKER}


def to_going_out(terms: Melding, view: View, is_open: bool) -> Distance:
    hand = whole_hand(view)
    has_drawn = view["turn"] == view["seat"] and view["phase"] == "play"
    alone = addable(extensions(terms, view)) if is_open else ()
    return to_finish(terms, hand, len(hand) - has_drawn, addable=alone)


@lru_cache(maxsize=4096)
def _on_table(terms: Melding, number: int, pieces: str) -> list[Extension]:
    return list(extending(terms, number, read_laid(terms, pieces)))
