"""Chinchón."""

from typing import NamedTuple

from games.bots.memory import whim
from games.bots.options import Option
from games.bots.regular import loneliest
from games.engine.distance import Distance, to_finish
from games.engine.melds import Melding
from games.engine.pieces import Piece, without
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.engine.solver import arrange, deadwood
from games.rules.chinchon.rules import Chinchon


def regular(rules: Chinchon, view: View) -> str:
    terms, hand = rules.melding(), view["hand"].split()
    if view["fits"]:
        return str(view["fits"][0])
    if "take" in view["can"]:
        top = view["discards"].split()[-1]
        held = [*hand, top]
        after = without(held, [_worst(terms, held)])
        melds_at_once = top not in arrange(terms, held).rest
        if melds_at_once and deadwood(terms, after) < view["unmatched"]:
            return "take"
    return "draw" if "draw" in view["can"] else f"discard {_worst(terms, hand)}"


def _worst(terms: Melding, hand: list[Piece]) -> Piece:
    melds, rest, _ = arrange(terms, hand)
    # With two melds down to one loose card, only a lower card helps: neighbours are no use.
    if len(melds) > 1 and rest:
        return max(rest, key=lambda card: (terms.costs[card], card))
    return loneliest(terms, hand, hand)


class Weights(NamedTuple):
    point: float = 0.1


WEIGHTS = Weights()
BEST = Reason("nearest", "This leaves your hand nearest to closing.")


def beginner(rules: Chinchon, view: View) -> str:
    rest = arrange(rules.melding(), view["hand"].split(), keep_one=True).rest
    if "discard" in view["can"] and not view["fits"]:
        return f"discard {whim(view).choice(rest)}"
    return regular(rules, view)


def options(rules: Chinchon, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    first = regular(rules, view)
    throws = [f"discard {card}" for card in view["unmatched_after"]]
    moves = dict.fromkeys([first, *view["fits"], *(throws or view["can"])])
    return [Option(move, -weights.point * (move != first), BEST) for move in moves]


def nearness(rules: Chinchon, view: View) -> Distance:
    return to_finish(rules.melding(), view["hand"].split(), 6)
