"""A match: rounds, one after another, and their score sheet."""

from collections.abc import Mapping
from typing import Any, Self

from games.engine.notation import Move
from games.engine.position import convert
from games.engine.refusal import BadInput
from games.engine.round import VOID, Ending, Round, Seen, View
from games.engine.rules import OVER, Rules, Standing
from games.engine.shuffle import Shuffler

MOST_VOIDS = 10
EXTRA = "determine"


class Match:
    def __init__(self, rules: Rules, *, decisive: bool = False) -> None:
        """A `decisive` match that would be drawn plays ordinary rounds until it is not."""
        self.rules = rules
        self.decisive = decisive
        self.aborted = False
        self.standing = Standing([0] * len(set(rules.sides)))
        self.round: Round | None = None
        self.sheet: list[View] = []
        self.winners: list[int] | None = None
        # The standing at which the current round began.
        self._began: View = {}
        self._stage = self._next_stage()

    @classmethod
    def from_position(cls, rules: Rules, position: Mapping[str, Any]) -> Self:
        match = cls(rules)
        match.set_up(position, key=b"")
        return match

    @property
    def playing(self) -> Round | None:
        """The round, while it is in play."""
        round = self.round
        return round if round and not round.ending and self.winners is None else None

    def deal(self, key: bytes) -> Round:
        shuffler = Shuffler(key, len(self.sheet) + 1)
        if not self.sheet:
            self.standing.lead = shuffler.below(self.rules.seats, "lead")
        return self._begin(self._deal(shuffler))

    def set_up(self, position: Mapping[str, Any], key: bytes) -> Round:
        """Begin with a written position in place of the first deal."""
        given = convert(position, self.rules.position_shape, "`position`")
        totals = self.standing.totals if given.totals is None else given.totals
        if len(given.hands) != self.rules.seats:
            raise BadInput(f"`hands` needs one entry for each of the {self.rules.seats} seats.")
        if len(totals) != len(self.standing.totals):
            raise BadInput(f"`totals` needs one for each of {len(self.standing.totals)} sides.")
        self.standing = Standing(list(totals), round=given.round, voids=given.voids)
        return self._begin(self.rules.set_up(given, self.standing, Shuffler(key, 1)))

    def play(self, move: Move, *, careful: bool = False) -> Seen:
        round = self.round
        assert round is not None
        seen = round.play(move, careful=careful)
        if round.ending:
            self._settle(round, round.ending)
        return seen

    def abandon(self, *, aborted: bool = False) -> None:
        """An `aborted` match was stopped from outside, and counts for nothing."""
        self.winners, self.aborted = [], aborted

    def is_behind(self, seat: int) -> bool:
        leaders = self.rules.winners(self.standing)
        return bool(leaders) and self.rules.sides[seat] not in leaders

    def position(self) -> View:
        assert self.round is not None
        return self.round.position() | self._began

    def score_view(self) -> View:
        """The part of every view that changes only as a round begins or ends."""
        return {
            "round": self._began.get("round", 1),
            "rounds": self.rules.rounds,
            "out_at": self.rules.out_at,
            "stage": self._stage,
            "totals": list(self.standing.totals),
            "sheet": list(self.sheet),
            "over": self.winners is not None,
            "aborted": self.aborted,
            "winners": self.winners,
        }

    def view(self, seat: int | None) -> View:
        """All that a seat, or with None a spectator, may see."""
        round, over = self.round, self.winners is not None
        view = self.score_view() | {"seat": seat, "hand": "", "cap": None}
        if round:
            view |= round.public()
            view |= {} if seat is None else round.private(seat)
        if not self.playing:
            view |= {"turn": None, "phase": OVER if over else "scored" if round else "dealing"}
            view |= {field: [] for field in ("can", "fits") if field in view}
        return view

    def _deal(self, shuffler: Shuffler) -> Round:
        return self.rules.deal(self.standing, shuffler)

    def _next_stage(self) -> str:
        standing, rules = self.standing, self.rules
        if standing.voids >= MOST_VOIDS:
            return OVER
        stage = rules.stage(standing)
        level = stage == OVER and len(rules.winners(standing)) != 1
        return EXTRA if self.decisive and level else stage

    def _carry(self, ending: Ending, points: list[int]) -> None:
        standing = self.standing
        self.rules.carry(standing, ending, points)
        standing.voids = standing.voids + 1 if ending.kind == VOID else 0

    def _begin(self, round: Round) -> Round:
        standing = self.standing
        self.round = round
        self._stage = self._next_stage()
        self._began = {
            "round": standing.round,
            "totals": list(standing.totals),
            "voids": standing.voids,
        }
        if round.ending:
            self._settle(round, round.ending)
        return round

    def _settle(self, round: Round, ending: Ending) -> None:
        standing, number = self.standing, self.standing.round
        points, shown = round.score(ending)
        self._carry(ending, points)
        following = self._next_stage()
        if following == OVER:
            self.winners = self.rules.winners(standing)
        self.sheet.append(
            {
                "round": number,
                "ending": ending.kind,
                "finisher": ending.finisher,
                "points": points,
                "shown": shown,
                "totals": list(standing.totals),
                "next": following,
            }
        )
