"""The moves of tile KonKan."""

from collections.abc import Iterable, Mapping

from games.engine import notation
from games.engine.melds import Meld
from games.engine.notation import ENDS, Grammar, Move, going_out, slashed
from games.engine.pieces import JOKER, Piece
from games.engine.refusal import Caution, Reason, Refusal
from games.engine.round import VOID, Ending, Laid, Seen
from games.rules.tiles import dealing, reasons, tiles
from games.rules.tiles.state import KONKAN, KONKAN_TEN, NORMAL, SNEAKY, Progress, TileState

MOST_MOVES = 60
FREE_PICKS = 1

GRAMMAR = Grammar(
    tiles.DECK,
    {
        "draw": notation.BARE,
        "take": notation.BARE,
        "meld": notation.MELDS,
        "add": notation.ONTO_END,
        "swap": notation.ONTO,
        "undo": notation.BARE,
        "discard": notation.PIECE,
        "finish": notation.GOING_OUT,
        "choose": notation.one_of("xarbat", "joker", "none"),
    },
)


def _all_but(allowed: str, reason: Reason) -> dict[str, Reason]:
    barred = dict.fromkeys(GRAMMAR.verbs, reason) | {"choose": reasons.NO_CHOICE}
    return {verb: why for verb, why in barred.items() if verb not in allowed.split()}


_CHOOSING = _all_but("choose", reasons.CHOOSE_FIRST)
_DRAWING = _all_but("draw take", reasons.DRAW_FIRST)
_ELIMINATED = _all_but("discard", reasons.ELIMINATED)
_SPENT = _all_but("discard", reasons.TOO_MANY_MOVES)
_OPEN = _all_but("meld add swap undo discard finish", reasons.ALREADY_DRAWN)
_IN_KONKAN = _OPEN | {"meld": reasons.NO_MELDS_IN_KONKAN}
_UNOPENED = _OPEN | {"swap": reasons.OPEN_TO_STEAL}
_SHORT = _OPEN | {"add": reasons.SHORT_MELDS_DOWN, "swap": reasons.SHORT_MELDS_DOWN}
_OWING_A_GHOST = {"add": reasons.GHOST_TAKE, "discard": reasons.GHOST_TAKE}
_NO_UNDO = {"undo": reasons.NOTHING_TO_UNDO}
_UNDO_SPENT = {"undo": reasons.ONE_UNDONE_TAKE}


class TileRound(TileState):
    verbs = GRAMMAR.verbs

    def barred(self) -> Mapping[str, Reason]:
        me, progress = self.seats[self.turn], self.progress
        if self.phase == "choose":
            return _CHOOSING
        if self.phase == "draw":
            if not self.discards:
                return _DRAWING | {"take": reasons.NOTHING_THROWN}
            if self.sealed:
                return _DRAWING | {"take": reasons.SEALED}
            # A take that can neither be thrown on nor put back would leave no move at all.
            if progress.undone and self._would_owe_a_ghost():
                return _DRAWING | {"take": reasons.GHOST_TAKE_SPENT}
            return _DRAWING
        if me.eliminated:
            return _ELIMINATED
        if progress.moves >= MOST_MOVES:
            return _SPENT
        if self.provisional:
            barred = _SHORT
        else:
            barred = _IN_KONKAN if me.konkan else _UNOPENED if me.opened is None else _OPEN
            if not progress.taken or progress.undone:
                barred = barred | (_UNDO_SPENT if progress.taken else _NO_UNDO)
        return barred | _OWING_A_GHOST if progress.taken and self._would_owe_a_ghost() else barred

    def play(self, move: Move, *, careful: bool = False) -> Seen:
        progress = self.progress
        seen = super().play(move, careful=careful)
        progress.moves += 1
        return seen

    def play_choose(self, move: Move) -> None:
        self._show(move.text)
        if move.word == "xarbat":
            dealing.deal_out(self, "xarbat")
        elif move.word == "joker":
            dealing.change_cap(self)
        self.turn, self.phase, self.progress = self.captain, "play", Progress()

    def play_draw(self, move: Move | None = None) -> None:
        self._show("draw")
        if tile := self.draw():
            self.hands[self.turn].append(tile)
            self.progress.drawn, self.phase = tile, "play"

    def play_take(self, move: Move) -> None:
        me = self.seats[self.turn]
        if self._is_pick():
            if me.picks >= FREE_PICKS:
                self._warn(reasons.WOULD_PICK_TWICE)
            me.picks += 1
        self.progress.taken = self.discards.pop()
        self.hands[self.turn].append(self.progress.taken)
        self.phase = "play"
        self._show("take")

    def play_undo(self, move: Move) -> None:
        self.provisional = []
        if self.progress.taken and not self.progress.undone:
            self._put_back(self.progress.taken)

    def play_meld(self, move: Move) -> None:
        me, taken = self.seats[self.turn], self.progress.taken
        rest = self._keep_one(tile for written in move.melds for tile in written.pieces)
        melds = self.provisional + [self.melding.read(written) for written in move.melds]
        value = sum(map(self.melding.value, melds))
        if me.opened is None:
            if value < self.bar(self.turn):
                self.provisional = melds
                self.hands[self.turn] = rest + [tile for meld in melds for tile in meld.pieces]
                return
            if taken and not any(taken in meld.pieces for meld in melds):
                raise Refusal(reasons.USE_THE_TAKEN, piece=taken)
            self.progress.opening = True
        if self.progress.opening:
            me.opened = (me.opened or 0) + value
        self._lay(melds)
        self._show(f"meld {slashed(melds)}")

    def play_add(self, move: Move) -> None:
        me, tile, laid = self.seats[self.turn], move.piece, self.target(move)
        self._keep_one([tile])
        asked = [move.word] if move.word else ENDS
        fitting = set(self.melding.fits(laid.meld).adds.get(tile, ())).intersection(asked)
        if fitting and fitting.issubset(laid.closed):
            raise Refusal(reasons.CLOSED_END)
        end = self.melding.end_for(laid.meld, tile, [e for e in asked if e not in laid.closed])
        closed = laid.closed
        if me.opened is None:
            if me.locks >= self.rules.most_locks:
                self._warn(reasons.WOULD_OVERLOCK)
                me.eliminated, self.progress.taken = True, None
                # The tile stays in hand, so the others are not told which it was.
                self._show(f"add {move.target}")
                return
            if not me.konkan:
                self._warn(reasons.WOULD_LOCK_IN)
                me.konkan, self.progress.taken = True, None
            me.locks += 1
            closed += (end,) if end else ()
        self._change(move, Laid.of(laid.seat, self.melding.added(laid.meld, tile, end), closed))

    def play_swap(self, move: Move) -> None:
        laid = self.target(move)
        self.less(self.rack(self.turn), [move.piece])
        self._change(
            move, Laid.of(laid.seat, self.melding.swapped(laid.meld, move.piece), laid.closed)
        )
        self.hands[self.turn].append(JOKER)
        self.seats[self.turn].stolen += 1

    def play_discard(self, move: Move) -> None:
        self.less(self.rack(self.turn), [move.piece])
        self._throw(move.piece)

    def play_finish(self, move: Move) -> None:
        me, hand = self.seats[self.turn], self.hands[self.turn]
        named = [tile for written in move.melds for tile in written.pieces] + [move.piece]
        # The move may name the provisional melds' tiles again, or leave those melds as they lie.
        whole = len(named) > len(self.rack(self.turn))
        rest = self.less(hand if whole else self.rack(self.turn), named)
        longest = tiles.DECK.ranks if me.konkan else None
        melds = [self.melding.read(written, longest) for written in move.melds]
        kind = self._konkan(melds) if me.konkan else SNEAKY if me.opened is None else NORMAL
        if rest:
            raise Refusal(reasons.LEFT_OVER, rest=" ".join(rest))
        melds = melds if whole else self.provisional + melds
        if self.progress.opening:
            me.opened = (me.opened or 0) + sum(map(self.melding.value, melds))
        self._lay(melds)
        self._give_up([move.piece])
        self.discards.append(move.piece)
        self._show(going_out(melds, move.piece))
        self.ending = Ending(kind, self.turn)

    def play_timeout(self, move: Move) -> None:
        self.careful = False
        if self.phase == "choose":
            return self.play_choose(GRAMMAR.parse("choose none"))
        if self.phase == "draw":
            return self.play_draw()
        self.provisional = []
        if self.progress.taken:
            self._put_back(self.progress.taken)
            self.play_draw()
            if self.ending:
                return None
        hand, drawn, costs = self.hands[self.turn], self.progress.drawn, self.melding.costs
        if drawn and drawn != JOKER and drawn in hand:
            return self._throw(drawn)
        return self._throw(max(hand, key=lambda tile: (tile != JOKER, costs[tile], tile)))

    def play_ghosts(self) -> None:
        if all(seat.eliminated for seat in self.seats):
            self.ending = Ending(VOID)
        while not self.ending and self.phase == "draw" and self.seats[self.turn].eliminated:
            if tile := self.draw():
                self.discards.append(tile)
                self.sealed = False
                self._show(f"discard {tile}")
                self.pass_turn()

    def _throw(self, tile: Piece) -> None:
        me = self.seats[self.turn]
        goes_out = len(self.hands[self.turn]) == 1 and me.opened is not None and not me.eliminated
        if self.provisional:
            value = sum(map(self.melding.value, self.provisional))
            self._warn(reasons.WOULD_FAIL_OPENING, value=value, bar=self.bar(self.turn))
            me.eliminated, self.provisional = True, []
        elif me.picks > FREE_PICKS and not (me.konkan or me.eliminated or goes_out):
            self._warn(reasons.WOULD_PICK_TWICE)
            me.eliminated = True
        elif self.progress.taken and me.is_unopened:
            self._warn(reasons.WOULD_TAKE_IN)
            me.konkan = True
        self._give_up([tile])
        self.discards.append(tile)
        self._show(f"discard {tile}")
        self.progress, self.sealed = Progress(), me.eliminated
        if goes_out:
            self.ending = Ending(NORMAL, self.turn)
            return
        self.pass_turn()
        if self.seats[self.turn].eliminated:
            self.play_ghosts()

    def _konkan(self, melds: list[Meld]) -> str:
        sizes = sorted(len(meld.pieces) for meld in melds)
        if sizes == [tiles.TEN_RUN] and self.seats[self.turn].locks == tiles.HAND - tiles.TEN_RUN:
            return KONKAN_TEN
        if len(sizes) == 2 and sizes[0] <= self.melding.longest and sizes[1] == tiles.TEN_RUN:
            return KONKAN
        raise Refusal(reasons.NOT_A_KONKAN)

    def _is_pick(self) -> bool:
        thrower = self.seats[self.turn - 1]
        return thrower.konkan and not thrower.eliminated and not self.seats[self.turn].konkan

    def _would_owe_a_ghost(self) -> bool:
        return self.seats[self.turn - 1].eliminated and self.seats[self.turn].is_unopened

    def _put_back(self, tile: Piece) -> None:
        if self._is_pick():
            self.seats[self.turn].picks -= 1
        self._give_up([tile])
        self.discards.append(tile)
        self.progress.undone, self.phase = True, "draw"
        self._show("undo")

    def _keep_one(self, used: Iterable[Piece]) -> list[Piece]:
        if not (rest := self.less(self.rack(self.turn), used)):
            raise Refusal(reasons.KEEP_ONE)
        return rest

    def _lay(self, melds: list[Meld]) -> None:
        self.provisional = []
        self._give_up([tile for meld in melds for tile in meld.pieces])
        self.melds += [Laid.of(self.turn, meld) for meld in melds]

    def _change(self, move: Move, changed: Laid) -> None:
        self.melds[move.target - 1] = changed
        self.progress.opening = False
        self._give_up([move.piece])
        self._show(move.text)

    def _give_up(self, given: list[Piece]) -> None:
        me, hand = self.seats[self.turn], self.hands[self.turn]
        for tile in given:
            hand.remove(tile)
        if me.stolen:
            me.stolen = min(me.stolen, hand.count(JOKER))
        if self.progress.taken in given:
            self.progress.taken = None

    def _warn(self, reason: Reason, **details: object) -> None:
        if self.careful:
            raise Caution(reason, **details)

    def _show(self, move: str) -> None:
        self.seen.append((self.turn, move))
