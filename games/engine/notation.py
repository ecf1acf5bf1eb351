"""Moves as text. Each game lists its verbs, each with one of the shapes here."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import msgspec

from games.engine.pieces import Deck, Piece, words
from games.engine.refusal import Reason, Refusal

LONGEST_MOVE = 200
ENDS = ("low", "high")

OVERSIZED = Reason("bad_move", "A move is at most {most} characters long.")
UNKNOWN_VERB = Reason("bad_move", "A move starts with one of: {verbs}.")
MISSHAPEN = Reason("bad_move", 'Write it as "{usage}".')


class Written(NamedTuple):
    """The pieces of a meld, in the order given."""

    pieces: tuple[Piece, ...]
    as_set: bool = False

    def __str__(self) -> str:
        return "set " * self.as_set + " ".join(self.pieces)


class Move(msgspec.Struct, frozen=True):
    verb: str
    text: str = ""
    melds: tuple[Written, ...] = ()
    target: int = 0
    word: str = ""
    piece: Piece = ""


class Shape(NamedTuple):
    """What follows a verb. `read` raises ValueError when the words do not fit `usage`."""

    usage: str
    read: Callable[[str, list[str], Deck], Move]


def slashed(melds: Iterable[object]) -> str:
    return " / ".join(map(str, melds))


def read_melds(given: list[str], deck: Deck) -> tuple[Written, ...]:
    groups = [list(group) for is_slash, group in groupby(given, "/".__eq__) if not is_slash]
    return tuple(
        Written(tuple(map(deck.parse_word, group[group[0] == "set" :])), group[0] == "set")
        for group in groups
    )


def _bare(verb: str, rest: list[str], deck: Deck) -> Move:
    if rest:
        raise ValueError
    return Move(verb, verb)


def _piece(verb: str, rest: list[str], deck: Deck) -> Move:
    (word,) = rest
    piece = deck.parse_word(word)
    return Move(verb, f"{verb} {piece}", piece=piece)


def _melds(verb: str, rest: list[str], deck: Deck) -> Move:
    if not (melds := read_melds(rest, deck)):
        raise ValueError
    return Move(verb, f"{verb} {slashed(melds)}", melds)


def _onto(verb: str, rest: list[str], deck: Deck) -> Move:
    number, word = rest
    target, piece = int(number), deck.parse_word(word)
    return Move(verb, f"{verb} {target} {piece}", target=target, piece=piece)


def _onto_end(verb: str, rest: list[str], deck: Deck) -> Move:
    if len(rest) != 3 or rest[1] not in ENDS:
        return _onto(verb, rest, deck)
    target, end, piece = int(rest[0]), rest[1], deck.parse_word(rest[2])
    return Move(verb, f"{verb} {target} {end} {piece}", target=target, word=end, piece=piece)


def _going_out(verb: str, rest: list[str], deck: Deck) -> Move:
    *laid, discard, word = rest
    if discard != "discard":
        raise ValueError
    melds, piece = read_melds(laid, deck), deck.parse_word(word)
    return Move(verb, going_out(melds, piece), melds, piece=piece)


def going_out(melds: Iterable[object], last: Piece) -> str:
    return " ".join(filter(None, ["finish", slashed(melds), "discard", last]))


def one_of(*choices: str) -> Shape:
    def read(verb: str, rest: list[str], deck: Deck) -> Move:
        (word,) = rest
        if word not in choices:
            raise ValueError
        return Move(verb, f"{verb} {word}", word=word)

    return Shape("|".join(choices), read)


BARE = Shape("", _bare)
PIECE = Shape("PIECE", _piece)
MELDS = Shape("MELD / MELD ...", _melds)
ONTO = Shape("NUMBER PIECE", _onto)
ONTO_END = Shape("NUMBER [low|high] PIECE", _onto_end)
GOING_OUT = Shape("MELD / MELD ... discard PIECE", _going_out)


class Grammar:
    def __init__(self, deck: Deck, shapes: Mapping[str, Shape]) -> None:
        self.deck = deck
        self.verbs = tuple(shapes)
        self._shapes = {**shapes, "timeout": BARE}
        self.parse = lru_cache(maxsize=4096)(self._parse)

    def all_but(self, allowed: str, reason: Reason) -> dict[str, Reason]:
        """For `Round.barred`: every verb except those in `allowed`, which are parted by spaces."""
        return {verb: reason for verb in self.verbs if verb not in allowed.split()}

    def _parse(self, text: str) -> Move:
        if len(text) > LONGEST_MOVE:
            raise Refusal(OVERSIZED, most=LONGEST_MOVE)
        verb, *rest = words(text) or [""]
        if verb not in self._shapes:
            raise Refusal(UNKNOWN_VERB, verbs=", ".join(self.verbs))
        shape = self._shapes[verb]
        try:
            return shape.read(verb, rest, self.deck)
        except ValueError:
            raise Refusal(MISSHAPEN, usage=f"{verb} {shape.usage}".strip()) from None
