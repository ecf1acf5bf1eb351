"""What a player who has watched the whole round knows about the hidden pieces."""

import random
from collections import Counter
from collections.abc import Sequence

from games.engine.pieces import JOKER, Piece
from games.engine.round import Past, View


class Memory:
    """Lists are by seat, and in order of time."""

    def __init__(self, supply: Sequence[Piece], view: View, past: Past) -> None:
        seats = range(len(view["counts"]))
        self.thrown: list[list[Piece]] = [[] for _ in seats]
        self.taken: list[list[Piece]] = [[] for _ in seats]
        # Discards that the seat could see on top, and left.
        self.declined: list[list[Piece]] = [[] for _ in seats]
        # Pieces that went into the seat's hand in plain sight and have not left it.
        self.held: list[list[Piece]] = [[] for _ in seats]
        for seat, move, offered in past:
            if seat is not None:
                self._note(seat, move.split(), offered)
        self.held[view["seat"]] = view["hand"].split()

        laid = " ".join(meld["pieces"] for meld in view["melds"])
        # Those in the stock or in another hand, for all that this seat knows.
        self.unseen = Counter(supply)
        self.unseen.subtract(piece for hand in self.held for piece in hand)
        self.unseen.subtract(f"{view['discards']} {laid}".split())
        self.unseen = +self.unseen

    def _note(self, seat: int, words: list[str], offered: Piece) -> None:
        verb, held = words[0], self.held[seat]
        if verb in ("draw", "pass") and offered:
            self.declined[seat].append(offered)
        elif verb in ("take", "table"):
            self.taken[seat].append(offered)
            held.append(offered)
        elif verb == "undo":
            del self.taken[seat][-1:]
            words = [verb, offered]
        elif verb == "discard":
            self.thrown[seat].append(words[1])
        for piece in words[1:] if verb != "turn" else ():
            if piece in held:
                held.remove(piece)
        if verb == "swap":
            held.append(JOKER)


def whim(view: View) -> random.Random:
    """Chance for a bot, which depends only on what it sees."""
    return random.Random(f"{view['hand']}/{view['discards']}/{view['stock_left']}")
