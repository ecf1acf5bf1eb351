"""What the home screen offers to play."""

from typing import Any

from games.engine.rules import OVER, Rules, Standing
from matchmaking.modes import GAMES, NAMED, RANKED, Mode


def offers() -> dict[str, Any]:
    return {
        "modes": [{"mode": mode, **_terms(mode.rules)} for mode in NAMED],
        "tournament": _terms(RANKED.rules),
        "families": families(GAMES),
        "game_keys": [game.key for game in GAMES],
    }


def families(games: list[Mode]) -> list[list[Mode]]:
    """Rule sets that share an emblem are one game and its variants. Those with more come last."""
    by_emblem: dict[str, list[Mode]] = {}
    for game in games:
        by_emblem.setdefault(game.rules.emblem, []).append(game)
    return sorted(by_emblem.values(), key=lambda family: (len(family), family[0].rules.title))


def _terms(rules: Rules) -> dict[str, Any]:
    # A Determine round follows a close match, where a tie-break follows only a level one.
    close = Standing(totals=[1, 0], round=(rules.rounds or 0) + 1)
    return {"rules": rules, "determine": rules.stage(close) != OVER}
