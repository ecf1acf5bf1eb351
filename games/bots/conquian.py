"""Conquian."""

from typing import NamedTuple

from games.bots.memory import whim
from games.bots.options import Option
from games.bots.regular import loneliest, on_table
from games.engine.distance import Distance, to_finish
from games.engine.laying import pieces_of
from games.engine.notation import slashed
from games.engine.refusal import Reason
from games.engine.round import Past, View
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


class Weights(NamedTuple):
    point: float = 0.1


WEIGHTS = Weights()
BEST = Reason("nearest", "This leaves your hand nearest to going out.")


def beginner(rules: Conquian, view: View) -> str:
    if view["phase"] == "play":
        return f"discard {whim(view).choice(view['hand'].split())}"
    return regular(rules, view)


def options(rules: Conquian, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    first = regular(rules, view)
    throws = [f"discard {card}" for card in view["hand"].split() if view["phase"] == "play"]
    bare = [verb for verb in view["can"] if verb in ("pass", "force", "allow")]
    moves = dict.fromkeys([first, *throws, *bare])
    return [Option(move, -weights.point * (move != first), BEST) for move in moves]


def nearness(rules: Conquian, view: View) -> Distance:
    down = " ".join(m["pieces"] for m in view["melds"] if m["seat"] == view["me"]).split()
    return to_finish(MELDING, [*down, *view["hand"].split()], view["goal"], using=down)
