"""Decks. A piece is its own notation, so twins are alike and no piece has an identity to leak."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.refusal import Reason, Refusal, Term

type Piece = str

JOKER: Piece = "*"

UNKNOWN_PIECE = Reason(
    "unknown_piece", 'There is no {noun} "{word}". Write them like {one} or {other}.'
)
NOT_IN_PLAY = Reason("not_in_play", "{piece} is not in play.")

# Right-to-left keyboards add their own digits, commas and invisible direction marks.
_TYPED = str.maketrans(
    "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹،", "0123456789" * 2 + ",", "\u061c\u200c\u200e\u200f\ufeff"
)


def words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPED)
    return text.lower().replace(",", " ").replace(";", " ").replace("/", " / ").split()


class Face(NamedTuple):
    """Ranks count from 1 with no gaps, whatever is printed on the piece."""

    suit: int
    rank: int


class Deck:
    """The faces of one kind of piece, and the players' words for them."""

    def __init__(
        self,
        name: str,
        spelling: Sequence[Sequence[Piece]],
        *,
        specials: Iterable[Piece] = (),
        suit_names: Sequence[str],
        terms: dict[str, str],
        absent: Reason = NOT_IN_PLAY,
    ) -> None:
        # Which artwork shows it.
        self.name = name
        self.spelling = spelling
        self.suit_names = list(map(Term, suit_names))
        self.terms = {name: Term(word) for name, word in terms.items()}
        # Why a piece that can be written is not in this round.
        self.absent = absent
        self.ranks = len(spelling[0])
        self.faces = {
            piece: Face(suit, rank)
            for suit, pieces in enumerate(spelling)
            for rank, piece in enumerate(pieces, 1)
        }
        self._by_word = {piece.lower(): piece for piece in (*self.faces, *specials)}

    def parse_word(self, word: str) -> Piece:
        if piece := self._by_word.get(word):
            return piece
        one, other = self.spelling[0][6], self.spelling[-1][-1]
        raise Refusal(UNKNOWN_PIECE, word=word[:12], one=one, other=other, **self.terms)

    def parse(self, text: str) -> list[Piece]:
        return [self._by_word.get(word) or self.parse_word(word) for word in words(text)]


def without[T](pieces: Iterable[T], removed: Iterable[T]) -> list[T]:
    """`pieces` less one copy of each of `removed`, all of which it must hold."""
    rest = list(pieces)
    for piece in removed:
        rest.remove(piece)
    return rest
