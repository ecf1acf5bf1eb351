"""The beginner in games where melds are laid: the regular bot's habits, with a novice's lapses."""

from games.bots.memory import whim
from games.bots.regular import LayingTurn
from games.engine.pieces import JOKER
from games.engine.solver import arrange

# How often it overlooks a discard that it could use, and throws without a look at its pairs.
OVERLOOKS, HURRIES = 0.5, 0.7


def novice(turn: LayingTurn) -> str:
    move, chance = turn.move(), whim(turn.view)
    if move == "take" and chance.random() < OVERLOOKS:
        return "draw"
    if move.startswith("discard") and chance.random() < HURRIES:
        loose = sorted(set(arrange(turn.terms, turn.spare()).rest) - {JOKER})
        return f"discard {chance.choice(loose)}" if loose else move
    return move
