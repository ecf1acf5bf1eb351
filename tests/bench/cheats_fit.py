"""Fit the forecasts of fairplay.scoring.hidden on simulated play, and write its weights.json.

uv run --with numpy tests/bench/cheats_fit.py
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2]))

from fairplay.scoring import hidden
from fairplay.scoring.traits import Choice
from games.engine.pieces import JOKER
from tests.bench import cheats_corpus as corpus

SEED = 1
MATCHES = {"tuning": 180, "hand-partners": 50, "konkan": 30, "chinchon": 90, "conquian": 90}
RIDGE, STEPS = 3, 14


def throws(played):
    """Each as its pieces' traits, which was thrown if the thrower is honest, and its secrets."""
    sitting = played.sit_down()
    match = sitting.match
    for entry in played.log:
        verb, _, piece = entry.text.partition(" ")
        if verb == "discard" and piece != JOKER:
            choice = Choice(match.rules, match.round, match.view(entry.seat))
            if len(choice.pieces) > 1 and played.roles[entry.seat] not in corpus.CHEATS:
                rows, thrown = np.array(choice.rows, float), np.array(choice.pieces) == piece
                yield rows, thrown, hidden.secrets_of(choice, match.round)
        sitting.apply(entry)


def newton(traits, seen, forecast, starts=None):
    """Poisson regression or, with the first row of each choice in `starts`, a conditional logit."""
    weights = np.zeros(traits.shape[1])
    for _ in range(STEPS):
        expected = forecast(np.exp(traits @ weights))
        weighted = traits * expected[:, None]
        curve = weighted.T @ traits + RIDGE * np.eye(len(weights))
        if starts is not None:
            means = np.add.reduceat(weighted, starts)
            curve -= means.T @ means
        step = np.linalg.solve(curve, traits.T @ (seen - expected) - RIDGE * weights)
        weights += step / max(1, abs(step).max())
    return (weights.round(3) + 0).tolist()


def fit(found):
    sizes = [len(rows) for rows, _, _ in found]
    starts = np.cumsum([0, *sizes[:-1]])
    traits, thrown = (np.concatenate([each[part] for each in found]) for part in (0, 1))

    def shares(odds):
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    weights = {hidden.THROW: newton(traits, thrown, shares, starts)}
    for name in (hidden.WANTED, hidden.DEAD, hidden.COMING):
        if having := [(rows, *secrets[name]) for rows, _, secrets in found if name in secrets]:
            traits, truth, rough = map(np.concatenate, zip(*having, strict=True))
            weights[name] = newton(traits, truth, rough.__mul__)
    return weights


def main():
    by_layout = defaultdict(list)
    for name, count in MATCHES.items():
        for number in range(count):
            played = corpus.played(name, SEED, number)
            by_layout[played.sit_down().match.rules.layout] += throws(played)
    layouts = (
        f'  "{layout}": {{\n'
        + ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in fit(found).items())
        + "\n  }"
        for layout, found in by_layout.items()
    )
    hidden.WEIGHTS.write_text("{\n" + ",\n".join(layouts) + "\n}\n")


if __name__ == "__main__":
    main()
