"""Everything that a hand could put on the table in one turn."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from games.bots.laying.sight import Extension
from games.engine.melds import Meld, Melding
from games.engine.notation import going_out, slashed
from games.engine.pieces import Piece, without
from games.engine.solver import possible_melds

# What is left to use is one integer, with a field for each piece and each end of a table meld.
# Taking more than there is clears a field's guard bit.
FIELD, GUARD = 4, 8


class Lay(NamedTuple):
    melds: tuple[Meld, ...] = ()
    adds: tuple[Extension, ...] = ()
    pieces: tuple[Piece, ...] = ()
    value: int = 0
    worth: float = 0

    def first_move(self, hand: Sequence[Piece]) -> str:
        rest = without(hand, self.pieces)
        if len(rest) == 1 and not self.adds:
            return going_out(self.melds, *rest)
        return f"meld {slashed(self.melds)}" if self.melds else self.adds[0].first_move


def lays(
    terms: Melding,
    hand: Sequence[Piece],
    table: Iterable[Extension],
    bar: int,
    owed: Piece | None,
    appraise: Callable[[Meld, Sequence[Piece]], float],
) -> list[Lay]:
    """For each choice of pieces that leaves one to throw, the best way to lay them.

    `owed` must be in a new meld. Melds that are short of the bar are there only if they go out,
    and then without adds.
    """
    ones = {piece: 1 << FIELD * place for place, piece in enumerate(dict.fromkeys(hand))}
    adds = [each for each in table if all(piece in ones for piece in each.pieces)]
    ends = {
        end: 1 << FIELD * place
        for place, end in enumerate(dict.fromkeys(each[:2] for each in adds), len(ones))
    }
    guards = GUARD * (sum(ones.values()) + sum(ends.values()))
    whole = guards + sum(map(ones.__getitem__, hand)) + sum(ends.values())

    # By what is left, and whether a piece is still owed.
    found = {(whole, bool(owed)): Lay()}
    for meld in possible_melds(terms, hand):
        need, value = sum(map(ones.__getitem__, meld.pieces)), terms.value(meld)
        worth = appraise(meld, meld.pieces)
        for _ in range(1 + ((whole - 2 * need) & guards == guards)):
            for (left, owing), lay in list(found.items()):
                if (left - need) & guards == guards:
                    key = left - need, owing and owed not in meld.pieces
                    total, more = lay.value + value, lay.worth + worth
                    old = found.get(key)
                    if not old or (min(total, bar), more) > (min(old.value, bar), old.worth):
                        pieces = lay.pieces + meld.pieces
                        found[key] = Lay((*lay.melds, meld), (), pieces, total, more)

    paid = {left: lay for (left, owing), lay in found.items() if not owing}
    short = [lay for lay in paid.values() if lay.value < bar and len(lay.pieces) == len(hand) - 1]
    legal = {left: lay for left, lay in paid.items() if lay.value >= bar}
    for add in adds if legal else ():
        need = sum(map(ones.__getitem__, add.pieces)) + ends[add[:2]]
        worth = appraise(add.meld, add.pieces)
        for left, lay in list(legal.items()):
            if (left - need) & guards == guards:
                old, more = legal.get(left - need), lay.worth + worth
                if not old or more > old.worth:
                    pieces = lay.pieces + add.pieces
                    legal[left - need] = Lay(lay.melds, (*lay.adds, add), pieces, lay.value, more)
    return [lay for lay in (*legal.values(), *short) if 0 < len(lay.pieces) < len(hand)]
