"""The beginner and the regular, who play by habit and remember nothing."""

from games.bots.memory import whim
from games.bots.regular import loneliest
from games.engine.melds import Melding
from games.engine.pieces import Piece, without
from games.engine.round import View
from games.engine.solver import arrange, deadwood
from games.rules.chinchon.rules import Chinchon

# How often the beginner misses a discard that it could meld, and throws without a look at pairs.
OVERLOOKS, CARELESS = 0.3, 0.4


def beginner(rules: Chinchon, view: View) -> str:
    chance = whim(view)
    if "draw" in view["can"] and chance.random() < OVERLOOKS:
        return "draw"
    if "discard" in view["can"] and not view["fits"] and chance.random() < CARELESS:
        terms = rules.melding()
        unmatched = arrange(terms, view["hand"].split(), keep_one=True).rest
        return f"discard {chance.choice(terms.in_order(unmatched))}"
    return regular(rules, view)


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
