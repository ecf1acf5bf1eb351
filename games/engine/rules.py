"""What a game must say about itself. A variant is a subclass with only its differences."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from games.engine.melds import Melding
from games.engine.notation import Grammar
from games.engine.pieces import Piece
from games.engine.position import Position, Strict, convert
from games.engine.refusal import BadInput
from games.engine.round import Ending, Round
from games.engine.shuffle import Shuffler

OVER = "over"


@dataclass(slots=True)
class Standing:
    """What one round hands on to the next."""

    totals: list[int]
    # The seat that the game singles out in a deal: the Captain, or the dealer.
    lead: int = 0
    round: int = 1
    voids: int = 0
    # The seats that have been knocked out.
    out: frozenset[int] = frozenset()
    # Set by a round that decides the match whatever the totals.
    winners: list[int] | None = None


class Rules(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    # For the home screen: the game in a sentence, and a few pieces that picture it.
    pitch: ClassVar[str]
    emblem: ClassVar[str]
    # A rule set that only tunes a queue's pace is not offered to a room's host.
    in_rooms: ClassVar[bool] = True
    # Raised by any change that would make a stored match play out differently. An instance has
    # the version that its match was played under, and keeps to the rules of that version.
    version = 1
    # The name of the game's strategy in `games.bots`, and of its layout in the browser.
    layout: ClassVar[str]
    grammar: ClassVar[Grammar]
    clock: ClassVar[Mapping[str, float]]
    # The first is the usual one.
    seat_counts: ClassVar[tuple[int, ...]]
    position_shape: ClassVar[type[Position]]
    # Each field's `Meta` has the title and the description that a room's host reads.
    options_shape: ClassVar[type[Strict]]

    rounds: int | None = None
    opening: int | None = None
    # The total at which a side is knocked out.
    out_at: int | None = None

    def __init__(self, seats: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Raises BadInput, naming the setting, if the game cannot be played so."""
        self.seats = self.seat_counts[0] if seats is None else seats
        if self.seats not in self.seat_counts:
            counts = " or ".join(map(str, sorted(self.seat_counts)))
            raise BadInput(f"`seats`: {self.title} is played by {counts}, not {self.seats}.")
        self.options: Any = convert(options or {}, self.options_shape, "`options`")
        self.configure()

    @abstractmethod
    def configure(self) -> None:
        """Apply `self.options`."""

    @property
    def sides(self) -> list[int]:
        """Each seat's index in the totals."""
        return list(range(self.seats))

    @abstractmethod
    def deal(self, standing: Standing, shuffler: Shuffler) -> Round: ...

    @abstractmethod
    def set_up(self, given: Any, standing: Standing, shuffler: Shuffler) -> Round:
        """The round at a position of `position_shape`. Sets the standing's lead."""

    @abstractmethod
    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        """Carry an ended round into the standing: its totals, round number and lead."""

    @abstractmethod
    def stage(self, standing: Standing) -> str:
        """What is played at this standing: `round`, `determine`, `forced`, or nothing: `over`."""

    @abstractmethod
    def winners(self, standing: Standing) -> list[int]:
        """The sides that win if the match ends here; none for a draw."""

    @abstractmethod
    def melding(self, cap: str | None = None) -> Melding:
        """The terms for melds; `cap` is the piece turned up for the round, in games with one."""

    def supply(self, cap: str | None = None) -> list[Piece]:
        """Every piece in play, in the order from which a deal is shuffled."""
        return list(self.melding(cap).faces)
