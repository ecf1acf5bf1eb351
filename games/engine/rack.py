"""What a player may ask about their own rack, so that a client needs no rules."""

from collections.abc import Iterable

from games.engine.notation import Written, slashed
from games.engine.refusal import Refusal
from games.engine.round import Round, View


def weigh(round: Round, seat: int, groups: Iterable[str]) -> View:
    return {"groups": [_weigh(round, seat, group) for group in groups]}


def arrangement(round: Round, seat: int) -> View:
    melds = round.arrange(seat)
    rest = round.less(round.rack(seat), (piece for meld in melds for piece in meld.pieces))
    return {"melds": list(map(str, melds)), "rest": " ".join(round.melding.in_order(rest))}


def _weigh(round: Round, seat: int, group: str) -> View | None:
    terms = round.melding
    try:
        pieces = tuple(terms.deck.parse(group))
        if not terms.costs.keys() >= set(pieces):
            return None
        melds = round.as_laid(seat, terms.read(Written(pieces), longest=terms.deck.ranks))
    except Refusal:
        return None
    value = sum(map(terms.value, melds))
    return {"pieces": group, "value": value, "lay": slashed(melds)} if melds else None
