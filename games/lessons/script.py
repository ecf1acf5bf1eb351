"""What a lesson is written with. The learner has seat 0; sentences are translated when shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine.rules import Rules
from games.rules import find

LEARNER = 0


class Step(NamedTuple):
    """`say` may name what `rehearsal.facts` gives, and whatever is in `about`."""

    say: str
    move: str = ""
    # The code with which the engine refuses `move`, when that is the point of trying it.
    refused: str = ""
    theirs: tuple[str, ...] = ()
    # What to point at: tables/coaching.js names the places.
    places: str = ""
    pieces: str = ""
    # To group on the rack, parted by slashes. A move's own melds are grouped anyway.
    rack: str = ""
    about: Mapping[str, object] = {}

    @property
    def played(self) -> tuple[str, ...]:
        return (self.move,) if self.move and not self.refused else self.theirs


def read(say: str, places: str = "", pieces: str = "", rack: str = "", **about: object) -> Step:
    return Step(say, places=places, pieces=pieces, rack=rack, about=about)


def play(move: str, say: str = "", refused: str = "", **about: object) -> Step:
    """How to make the move is added to `say`."""
    return Step(say, move, refused, about=about)


def watch(*moves: str, say: str = "") -> Step:
    return Step(say, theirs=moves)


def idle(pieces: str) -> list[str]:
    """For each of these pieces on the stock, a turn that draws it and throws it."""
    return [move for piece in pieces.split() for move in ("draw", f"discard {piece}")]


class Seated(NamedTuple):
    """Slashes part the groups on the rack, and the melds that are `laid`."""

    hand: str | None = None
    laid: str = ""
    opened: int | None = None
    konkan: bool = False


@dataclass(frozen=True, eq=False)
class Chapter:
    key: str
    title: str
    seats: Sequence[Seated]
    # The rest of the position, as the referee reads it.
    piles: Mapping[str, Any]
    steps: Sequence[Step]

    @property
    def position(self) -> dict[str, Any]:
        given: dict[str, Any] = {
            "hands": [seat.hand and seat.hand.replace(" /", "") for seat in self.seats],
            "melds": [
                {"seat": number, "pieces": meld}
                for number, seat in enumerate(self.seats)
                for meld in parted(seat.laid)
            ],
            "seats": [{"opened": seat.opened, "konkan": seat.konkan} for seat in self.seats],
        }
        return given | dict(self.piles)


@dataclass(frozen=True, eq=False)
class Lesson:
    key: str
    chapters: Sequence[Chapter]
    # The queue in whose game against bots the lesson ends.
    mode: str

    @property
    def rules(self) -> Rules:
        return find(self.key, len(self.chapters[0].seats))

    def chapter(self, key: str) -> Chapter | None:
        return next((each for each in self.chapters if each.key == key), None)

    def after(self, chapter: Chapter) -> Chapter | None:
        return next(iter(self.chapters[self.chapters.index(chapter) + 1 :]), None)


def parted(written: str) -> list[str]:
    return written.split(" / ") if written else []
