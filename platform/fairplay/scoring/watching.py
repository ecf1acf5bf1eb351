"""Replaying a match a round at a time, and marking each throw that a person chose."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairplay.scoring import hidden
from fairplay.scoring.marks import FEEDING, PROGRAM, SHARING, THROWING, Mark, Moment
from fairplay.scoring.traits import Choice
from games import bots
from games.bots.options import Option
from games.engine.pieces import JOKER, Piece
from games.engine.round import Round
from games.engine.sitting import LEFT, Entry, Sitting
from games.engine.solver import arrange, leaving_one

# What each secret counts toward, and by how much, so that the two of sharing weigh about alike.
COUNTS = {hidden.WANTED: (FEEDING, 1), hidden.DEAD: (SHARING, 3), hidden.COMING: (SHARING, 1)}
# The expert is dear, so it is asked about one throw in this many. The deal's key picks them.
SAMPLED = 3
# In the expert's worths: closer than the first is a tie, and further than the second is plain.
TIE, PLAIN = 0.002, 0.3
# A throw that the expert rates this far below its own move is a lapse.
LAPSE = 1.0


def watch_round(sitting: Sitting, log: Sequence[Entry], marks: Sequence[Mark]) -> None:
    """Play the log on from the sitting, through the next deal to its round's end."""
    match, has_begun = sitting.match, False
    sums = [dict.fromkeys((FEEDING, SHARING), 0.0) for _ in marks]
    while not sitting.over and (match.playing or not has_begun):
        entry, round_ = log[sitting.length], match.playing
        # What the clock or a stand-in played was not this seat's decision.
        if round_ and entry.actor == "player":
            move = match.rules.grammar.parse(entry.text)
            if move.verb == "discard":
                throw = _Throw(sitting, round_, move.piece, marks[round_.turn])
                throw.weigh(sums[round_.turn], log[sitting.length - 1], entry)
        sitting.apply(entry)
        has_begun = has_begun or entry.text == "deal"
    sides = match.rules.sides
    for seat, mark in enumerate(marks):
        if has_begun:
            pair = (each for each, side in zip(sums, sides, strict=True) if side == sides[seat])
            mark.feeding.append(round(sums[seat][FEEDING], 2))
            mark.sharing.append(round(sum(each[SHARING] for each in pair), 2))
        mark.left = sitting.status[seat] == LEFT
        mark.won = sides[seat] in (match.winners or ())
        mark.lost = bool(match.winners) and not mark.won


class _Throw:
    def __init__(self, sitting: Sitting, round: Round, piece: Piece, mark: Mark) -> None:
        self.rules, self.round, self.piece, self.mark = sitting.match.rules, round, piece, mark
        self.view, self.entry = sitting.match.view(round.turn), sitting.length + 1
        self.choice, self.move = Choice(self.rules, round, self.view), f"discard {piece}"

    def weigh(self, sums: dict[str, float], before: Entry, entry: Entry) -> None:
        if len(set(self.choice.hand)) < 2:
            return
        self.mark.throws += 1
        if (before.seat, before.actor) == (entry.seat, entry.actor):
            self.mark.times.append(max(0, entry.ms - before.ms))
        if self.piece != JOKER:
            self._against_hidden_hands(sums)
        is_sampled = not self.round.shuffler.below(SAMPLED, f"fair play {self.entry}")
        if (looks_odd := self._looks_odd()) or is_sampled:
            options = bots.strategy(self.rules).options(self.rules, self.view, self.round.past)
            if looks_odd:
                self._as_a_lapse(options)
            if is_sampled:
                self._as_a_hard_one(options)

    def _against_hidden_hands(self, sums: dict[str, float]) -> None:
        choice, weights = self.choice, hidden.fitted().get(self.rules.layout)
        found = hidden.fits(choice, self.round, self.piece, weights) if weights else {}
        for name, (excess, piece) in found.items():
            kind, scale = COUNTS[name]
            sums[kind] += scale * excess
            if piece and excess > 0:
                seat = choice.next if kind == FEEDING else choice.partner
                assert seat is not None
                other, kept = self._written(self.round.hands[seat]), piece * (piece != self.piece)
                self._note(kind, name, scale * excess, other=other, kept=kept)

    def _looks_odd(self) -> bool:
        """A cheap test that every lapse passes, and few other throws."""
        choice, bar = self.choice, self.view.get("bar")
        terms, hand = choice.terms, choice.hand
        return bool(
            self.piece == JOKER
            or self.piece not in choice.loose
            or (self.piece in choice.fitting and choice.is_open)
            or (bar and ("undo" in self.view["can"] or arrange(terms, hand).value >= bar))
            or leaving_one(terms, hand)
        )

    def _as_a_lapse(self, options: list[Option]) -> None:
        best = options[0]
        loss = next((best.worth - each.worth for each in options if each.move == self.move), 0)
        if loss >= LAPSE:
            self.mark.lapses += 1
            self._note(THROWING, "lapse", loss, better=best.move)

    def _as_a_hard_one(self, options: list[Option]) -> None:
        """Hard: a close call between throws, which the regular bot's rule of thumb gets wrong."""
        best, *others = options
        gap = best.worth - others[0].worth if others else 0
        is_close = TIE < gap < PLAIN and best.move.startswith("discard")
        if is_close and best.move != bots.decide(self.rules, self.view):
            self.mark.hard += 1
            if best.move == self.move:
                self.mark.agreed += 1
                self._note(PROGRAM, "agreed", sum(best.worth - o.worth < PLAIN for o in options))

    def _note(self, kind: str, why: str, weight: float, **more: str) -> None:
        view, hand = self.view, self._written(self.choice.hand)
        moment = Moment(
            why, round(weight, 2), self.entry, view["round"], self.round.turn, hand, self.piece
        )
        self.mark.note(kind, replace(moment, antique=view.get("joker", ""), **more))

    def _written(self, hand: Sequence[Piece]) -> str:
        return " ".join(self.choice.terms.in_order(hand))
