"""Conquian."""

from games.bots.regular import loneliest, on_table
from games.engine.laying import pieces_of
from games.engine.notation import slashed
from games.engine.round import View
from games.rules.conquian.play import MELDING, best_table
from games.rules.conquian.rules import Conquian


def regular(rules: Conquian, view: View) -> str:
    hand = view["hand"].split()
    if view["phase"] == "play":
        return f"discard {loneliest(MELDING, hand, hand)}"
    if view["phase"] == "force":
        return "allow"
    mine = (on_table(MELDING, laid) for laid in view["melds"] if laid["seat"] == view["turn"])
    table = best_table(pieces_of(mine), view["discards"].split()[-1], hand)
    return f"table {slashed(table)}" if table else "pass"
