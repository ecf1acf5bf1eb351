"""A round of Conquian. The one face-up card is the top discard; those under it are dead.

`draw` decides on the face-up card, and `play` discards after taking it. A pass that can be forced
goes to `force`, where an opponent answers, and perhaps to `forced`.
"""

from collections.abc import Mapping, Sequence

from games.engine import notation, solver
from games.engine.cards import SPANISH_40
from games.engine.laying import NORMAL, pieces_of
from games.engine.melds import Meld, Melding
from games.engine.notation import Grammar, Move, slashed
from games.engine.pieces import Piece, without
from games.engine.refusal import Reason, Refusal
from games.engine.round import Ending, Laid, Round, Score, View
from games.engine.shuffle import Shuffler

# By seats. A player wins by melding one card more.
HAND_SIZES = {2: 10, 3: 8, 4: 7}
RESHUFFLES = {2: 0, 3: 1, 4: 0}

# Cards have no values here: what counts is how many are melded.
MELDING = Melding(SPANISH_40, SPANISH_40.faces, (1,) * SPANISH_40.ranks, SPANISH_40.ranks)
GRAMMAR = Grammar(
    SPANISH_40,
    {
        "table": notation.MELDS,
        "pass": notation.BARE,
        "force": notation.BARE,
        "allow": notation.BARE,
        "discard": notation.PIECE,
    },
)

DECIDE_FIRST = Reason("decide_first", "Meld the face-up card at once, or pass.")
DISCARD_NOW = Reason("discard_now", "You have melded: now discard from your hand.")
ANSWER_FIRST = Reason(
    "answer_first", "The passed card fits their table: force it, or allow the pass."
)
FORCED = Reason("forced", "This card was forced on you: you must meld it.")
USE_THE_CARD = Reason("taken_unused", "Your table must include the face-up card, {piece}.")
STAYS_DOWN = Reason(
    "stays_down", "Table cards never return to your hand: {piece} must stay melded."
)
NOT_YOURS = Reason("not_yours", "{piece} is in another player's meld, and those are off limits.")

_BARRED = {
    "draw": GRAMMAR.all_but("table pass", DECIDE_FIRST),
    "play": GRAMMAR.all_but("discard", DISCARD_NOW),
    "force": GRAMMAR.all_but("force allow", ANSWER_FIRST),
    "forced": GRAMMAR.all_but("table discard", FORCED),
}


def best_table(down: Sequence[Piece], card: Piece, hand: Sequence[Piece]) -> list[Meld]:
    """The largest table that keeps the cards that are down and takes the card; [] if none does."""
    return solver.arrange(MELDING, [*down, card, *hand], using=[*down, card]).melds


class ConquianRound(Round):
    verbs = GRAMMAR.verbs
    phases = tuple(_BARRED)
    endings = (NORMAL,)
    kept_from_reshuffle = 0

    def __init__(self, seats: int, forcing: bool, dealer: int, shuffler: Shuffler) -> None:
        super().__init__(MELDING, shuffler)
        self.forcing = forcing
        self.dealer = dealer
        self.goal = HAND_SIZES[seats] + 1
        self.most_reshuffles = RESHUFFLES[seats]
        self.offered_by = dealer
        # In the `force` phase: the seat whose pass is being answered.
        self.passer: int | None = None

    @property
    def clock(self) -> str:
        return "throw" if self.phase == "play" else "draw"

    @property
    def decision(self) -> object:
        return self.turns, self.phase

    def barred(self) -> Mapping[str, Reason]:
        return _BARRED[self.phase]

    def table_of(self, seat: int) -> list[Meld]:
        return [laid.meld for laid in self.melds if laid.seat == seat]

    def as_it_fits(self, seat: int) -> list[Meld]:
        """The seat's table with the face-up card simply added; [] if it fits no meld as it is."""
        card, table = self.discards[-1], self.table_of(seat)
        for place, meld in enumerate(table):
            for end in MELDING.fits(meld).adds.get(card, ()):
                return [*table[:place], MELDING.added(meld, card, end), *table[place + 1 :]]
        return []

    def play_table(self, move: Move) -> None:
        card, named = self.discards[-1], pieces_of(move.melds)
        down, theirs = pieces_of(self.table_of(self.turn)), pieces_of(m.meld for m in self.melds)
        for piece in named:
            if piece in theirs and piece not in down:
                raise Refusal(NOT_YOURS, piece=piece)
        unused = self.less([*self.hands[self.turn], *down, card], named)
        melds = [MELDING.read(written) for written in move.melds]
        for piece in unused:
            if piece == card or piece in down:
                raise Refusal(USE_THE_CARD if piece == card else STAYS_DOWN, piece=piece)
        self._take(melds)

    def play_pass(self, move: Move) -> None:
        self.show("pass", self.discards[-1])
        if self.forcing and self.as_it_fits(self.turn):
            self.passer, self.phase = self.turn, "force"
            self.turn = self.after(self.turn) if self.offered_by == self.turn else self.offered_by
        else:
            self._passed()

    def play_force(self, move: Move) -> None:
        self._answer("force")
        self.phase = "forced"

    def play_allow(self, move: Move) -> None:
        self._answer("allow")
        self._passed()

    def play_discard(self, move: Move) -> None:
        self.less(self.hands[self.turn], [move.piece])
        # A forced player who has nothing to rearrange need not spell the table out.
        if self.phase == "forced":
            self._take(self.as_it_fits(self.turn))
        if not self.ending:
            self.hands[self.turn].remove(move.piece)
            self.discards.append(move.piece)
            self.show(move.text)
            self.offered_by = self.turn
            self.pass_turn()

    def play_timeout(self, move: Move) -> None:
        hand = self.hands[self.turn]
        if self.phase == "forced":
            self._take(self.as_it_fits(self.turn))
        elif self.phase == "play":
            spare = solver.arrange(MELDING, hand, keep_one=True).rest
            self.play_discard(GRAMMAR.parse(f"discard {MELDING.in_order(spare)[-1]}"))
        elif self.phase == "force":
            self.play_allow(move)
        else:
            self.play_pass(move)

    def turn_up(self) -> None:
        if card := self.draw():
            self.discards.append(card)
            self.offered_by, self.phase = self.turn, "draw"
            self.show(f"turn {card}")

    def partners(self, seat: int) -> list[Piece]:
        card, down, hand = self.discards[-1], pieces_of(self.table_of(seat)), self.hands[seat]
        cards, found = [*down, card, *hand], set[Piece]()
        for meld in solver.possible_melds(MELDING, cards):
            if card in meld.pieces:
                owed = [piece for piece in down if piece not in meld.pieces]
                rest = without(cards, meld.pieces)
                if not owed or solver.arrange(MELDING, rest, using=owed).melds:
                    found.update(meld.pieces)
        return [piece for piece in hand if piece in found]

    def score(self, ending: Ending) -> Score:
        return Score([0] * len(self.hands), [""] * len(self.hands))

    def public(self) -> View:
        return super().public() | self._offer() | {"goal": self.goal}

    def position(self) -> View:
        return super().position() | self._offer()

    def _offer(self) -> View:
        return {"dealer": self.dealer, "offered_by": self.offered_by, "passer": self.passer}

    def _answer(self, move: str) -> None:
        assert self.passer is not None
        self.show(move)
        self.turn, self.passer = self.passer, None

    def _passed(self) -> None:
        if self.offered_by == self.turn:
            self.pass_turn()
        else:
            self.turns += 1
            self.phase = "draw"
            self.turn_up()

    def _take(self, table: list[Meld]) -> None:
        seat, cards = self.turn, pieces_of(table)
        card = self.discards.pop()
        self.hands[seat] = [piece for piece in self.hands[seat] if piece not in cards]
        self.melds = [laid for laid in self.melds if laid.seat != seat]
        self.melds += [Laid.of(seat, meld) for meld in table]
        self.phase = "play"
        self.show(f"table {slashed(table)}", card)
        if len(cards) >= self.goal:
            self.ending = Ending(NORMAL, seat)
        elif not self.hands[seat]:
            self.pass_turn()
            self.turn_up()
