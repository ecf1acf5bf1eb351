"""The beginner and the regular, who play by habit and remember nothing."""

from games.bots.conquian.plans import down
from games.bots.memory import whim
from games.bots.regular import loneliest
from games.engine.notation import slashed
from games.engine.round import View
from games.engine.solver import arrange
from games.rules.conquian.play import MELDING, best_table
from games.rules.conquian.rules import Conquian

# How often the beginner misses a card that it could meld, and throws without a look at its pairs.
OVERLOOKS, HURRIES = 0.3, 0.5


def beginner(rules: Conquian, view: View) -> str:
    """It misses some melds, but not the one that goes out, and throws without a look at pairs."""
    move, chance = regular(rules, view), whim(view)
    goes_out = len(move.replace("/", "").split()[1:]) >= view["goal"]
    if "pass" in view["can"] and not goes_out and chance.random() < OVERLOOKS:
        return "pass"
    if view["phase"] == "play" and chance.random() < HURRIES:
        unmelded = arrange(MELDING, view["hand"].split(), keep_one=True).rest
        return f"discard {chance.choice(MELDING.in_order(unmelded))}"
    return move


def regular(rules: Conquian, view: View) -> str:
    hand = view["hand"].split()
    if view["phase"] == "play":
        return f"discard {loneliest(MELDING, hand, hand)}"
    if view["phase"] == "force":
        return "allow"
    table = best_table(down(view, view["turn"]), view["discards"].split()[-1], hand)
    return f"table {slashed(table)}" if table else "pass"
