"""Reviews of bots' matches, without a server."""

from games.bots.review import review_round, summed
from tests.support import playouts


def review_of(log, seed, **way):
    at, rounds = playouts.sitting(seed, **way), []
    while not at.over:
        rounds.append(review_round(at, log[at.length :]))
    return summed(rounds, len(at.status))


def reviewed_match(levels, seed, **way):
    """The log of a match between bots of these levels, by seat, and its review."""
    way["seats"] = len(levels)
    log = playouts.play_out(playouts.sitting(seed, **way), seed, wildness=0, levels=levels)
    return log, review_of(log, seed, **way)
