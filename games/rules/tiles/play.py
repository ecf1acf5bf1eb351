"""The moves of tile KonKan."""

from collections.abc import Mapping, Sequence

from games.engine import laying, turns
from games.engine.laying import NORMAL, pieces_of
from games.engine.melds import Meld
from games.engine.notation import Grammar, Move, one_of, slashed
from games.engine.pieces import JOKER, Piece
from games.engine.refusal import Caution, Reason, Refusal
from games.engine.round import VOID, Ending, Seen
from games.rules.tiles import dealing, reasons, tiles
from games.rules.tiles.state import KONKAN, KONKAN_TEN, SNEAKY, TileProgress, TileState

MOST_MOVES = 60
FREE_PICKS = 1

GRAMMAR = Grammar(tiles.DECK, laying.SHAPES | {"choose": one_of("xarbat", "joker", "none")})

_NO_CHOICE = {"choose": reasons.NO_CHOICE}
_CHOOSING = GRAMMAR.all_but("choose", reasons.CHOOSE_FIRST)
_DRAWING = GRAMMAR.all_but("draw take", turns.DRAW_FIRST) | _NO_CHOICE
_ELIMINATED = GRAMMAR.all_but("discard", reasons.ELIMINATED)
_SPENT = GRAMMAR.all_but("discard", reasons.TOO_MANY_MOVES)
_OPEN = {"draw": turns.ALREADY_DRAWN, "take": turns.ALREADY_DRAWN} | _NO_CHOICE
_IN_KONKAN = _OPEN | {"meld": reasons.NO_MELDS_IN_KONKAN}
_UNOPENED = _OPEN | {"swap": reasons.OPEN_TO_STEAL}
_SHORT = _OPEN | {"add": reasons.SHORT_MELDS_DOWN, "swap": reasons.SHORT_MELDS_DOWN}
_OWING_A_GHOST = {"add": reasons.GHOST_TAKE, "discard": reasons.GHOST_TAKE}
_NO_UNDO = {"undo": reasons.NOTHING_TO_UNDO}
_UNDO_SPENT = {"undo": laying.ONE_UNDONE_TAKE}


class TileRound(TileState):
    verbs = GRAMMAR.verbs

    def barred(self) -> Mapping[str, Reason]:
        me, progress = self.seats[self.turn], self.progress
        if self.phase == "choose":
            return _CHOOSING
        if self.phase == "draw":
            if not self.discards:
                return _DRAWING | {"take": turns.NOTHING_THROWN}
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
        self.show(move.text)
        if move.word == "xarbat":
            dealing.deal_out(self, "xarbat")
        elif move.word == "joker":
            dealing.change_cap(self)
        self.turn, self.phase, self.progress = self.captain, "play", TileProgress()

    def play_take(self, move: Move) -> None:
        me = self.seats[self.turn]
        if self._is_pick():
            if me.picks >= FREE_PICKS:
                self._warn(reasons.WOULD_PICK_TWICE)
            me.picks += 1
        super().play_take(move)

    def play_undo(self, move: Move) -> None:
        self.provisional = []
        if self.progress.taken and not self.progress.undone:
            self.put_back(self.progress.taken)

    def play_meld(self, move: Move) -> None:
        rest = self.keep_one(pieces_of(move.melds))
        melds = self.provisional + [self.melding.read(written) for written in move.melds]
        if (bar := self.bar(self.turn)) is not None:
            if sum(map(self.melding.value, melds)) < bar:
                self.provisional = melds
                self.hands[self.turn] = rest + pieces_of(melds)
                return
            self.check_taken_is_in(melds)
            self.progress.opening = True
        self.lay(melds)
        self.show(f"meld {slashed(melds)}")

    def play_add(self, move: Move) -> None:
        me, end, laid = self.seats[self.turn], self.end_for(move), self.target(move)
        closed = laid.closed
        if me.opened is None:
            if me.locks >= self.rules.most_locks:
                self._warn(reasons.WOULD_OVERLOCK)
                me.eliminated, self.progress.taken = True, None
                # The tile stays in hand, so the others are not told which it was.
                self.show(f"add {move.target}")
                return
            if not me.konkan:
                self._warn(reasons.WOULD_LOCK_IN)
                me.konkan, self.progress.taken = True, None
            me.locks += 1
            closed += (end,) if end else ()
        self.change(move, self.melding.added(laid.meld, move.piece, end), closed)

    def play_swap(self, move: Move) -> None:
        super().play_swap(move)
        self.seats[self.turn].stolen += 1

    def play_finish(self, move: Move) -> None:
        me, rack = self.seats[self.turn], self.rack(self.turn)
        named = [*pieces_of(move.melds), move.piece]
        # The move may name the provisional melds' tiles again, or leave those melds as they lie.
        whole = len(named) > len(rack)
        rest = self.less(self.hands[self.turn] if whole else rack, named)
        longest = tiles.DECK.ranks if me.konkan else None
        melds = [self.melding.read(written, longest) for written in move.melds]
        kind = self._konkan(melds) if me.konkan else SNEAKY if me.opened is None else NORMAL
        if rest:
            raise self.melding.refusal(laying.LEFT_OVER, rest=" ".join(rest))
        self.go_out(melds if whole else self.provisional + melds, move.piece, kind)

    def play_timeout(self, move: Move) -> None:
        self.provisional = []
        if self.phase == "choose":
            self.play_choose(GRAMMAR.parse("choose none"))
        else:
            super().play_timeout(move)

    def play_ghosts(self) -> None:
        if self.phase == "draw" and all(seat.eliminated for seat in self.seats):
            self.ending = Ending(VOID)
        while not self.ending and self.phase == "draw" and self.seats[self.turn].eliminated:
            if tile := self.draw():
                self.discards.append(tile)
                self.sealed = False
                self.show(f"discard {tile}")
                self.pass_turn()

    def throw(self, piece: Piece) -> None:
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
        self.discard(piece)
        self.sealed = me.eliminated
        if goes_out:
            self.ending = Ending(NORMAL, self.turn)
            return
        self.pass_turn()
        if self.seats[self.turn].eliminated:
            self.play_ghosts()

    def put_back(self, piece: Piece) -> None:
        if self._is_pick():
            self.seats[self.turn].picks -= 1
        super().put_back(piece)

    def lay(self, melds: Sequence[Meld]) -> None:
        me, self.provisional = self.seats[self.turn], []
        if self.progress.opening:
            me.opened = (me.opened or 0) + sum(map(self.melding.value, melds))
        super().lay(melds)

    def give_up(self, pieces: Sequence[Piece]) -> None:
        super().give_up(pieces)
        if (me := self.seats[self.turn]).stolen:
            me.stolen = min(me.stolen, self.hands[self.turn].count(JOKER))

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

    def _warn(self, reason: Reason, **details: object) -> None:
        if self.careful:
            raise Caution(reason, **details)
