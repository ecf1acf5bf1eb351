"""`chaikhana arena`: bots against bots, in pairs of matches with the same deals, sides swapped."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from multiprocessing import get_context
from typing import Any

import msgspec
from tqdm import tqdm

from games.bots import LEVELS, move_in
from games.engine.match import Match
from games.engine.refusal import BadInput
from games.engine.round import VOID
from games.engine.rules import Rules
from games.rules import find

type Bot = Callable[[Match], str]

MOST_MATCHES = 1_000_000
Z_95 = 1.96


def usual_table(key: str, options: Mapping[str, Any]) -> Rules:
    """Four seats for a team game, and otherwise two."""
    four = find(key, 4, options)
    return four if len(set(four.sides)) < four.seats else find(key, 2, options)


def play(rules: Rules, bots: Sequence[Bot], seed: object, number: int) -> tuple[Match, int | None]:
    """One match, and which of the two bots won it, if only one did."""
    key = hashlib.sha256(f"{seed}/{number // 2}".encode()).digest()
    match = Match(rules)
    while match.winners is None:
        round = match.playing or match.deal(key)
        bot = bots[(rules.sides[round.turn] + number) % 2]
        match.play(rules.grammar.parse(bot(match)))
    winners = {(side + number) % 2 for side in match.winners}
    return match, winners.pop() if len(winners) == 1 else None


def interval(wins: int, matches: int) -> list[float]:
    """Wilson's 95% interval for a share of wins."""
    middle, scale = wins + Z_95**2 / 2, matches + Z_95**2
    spread = Z_95 * sqrt(wins * (matches - wins) / matches + Z_95**2 / 4)
    return [round((middle - spread) / scale, 4), round((middle + spread) / scale, 4)]


def arena(
    key: str, bots: str, matches: int, seed: int, seats: int | None, options: str, as_json: bool
) -> int:
    try:
        given = msgspec.json.decode(options, type=dict[str, Any])
        rules = usual_table(key, given) if seats is None else find(key, seats, given)
        levels = [level.strip().lower() for level in bots.split(",")]
        if len(levels) != 2 or not set(levels) <= set(LEVELS):
            raise BadInput(f"--bots takes two of {', '.join(LEVELS)}, with a comma between.")
        if not 1 <= matches <= MOST_MATCHES:
            raise BadInput(f"--matches is from 1 to {MOST_MATCHES:,}.")
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    except (msgspec.DecodeError, RecursionError) as error:
        print(f"--options must be a JSON object: {error}", file=sys.stderr)
        return 2

    seen: Counter[object] = Counter()
    play_one = partial(_tally, rules.key, rules.seats, given, levels, seed)
    for tally in tqdm(_on_all_cores(play_one, matches), total=matches, unit="match", leave=False):
        seen += tally
    result = {
        "wins": [seen[0], seen[1]],
        "draws": seen[None],
        "share": round(seen[0] / matches, 4),
        "interval": (bounds := interval(seen[0], matches)),
        "rounds": seen["rounds"],
        "void_rounds": seen[VOID],
    }
    print(
        json.dumps({"rules": rules.key, "bots": levels, "matches": matches} | result)
        if as_json
        else f"{levels[0]} won {seen[0]} ({seen[0] / matches:.1%}; 95% interval {bounds[0]:.1%} to "
        f"{bounds[1]:.1%}), {levels[1]} won {seen[1]}, and {seen[None]} were drawn."
    )
    return 0


def _on_all_cores[T](job: Callable[[int], T], count: int) -> Iterator[T]:
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
    try:
        yield from pool.map(job, range(count), chunksize=min(8, 1 + count // 100))
    finally:
        pool.shutdown(cancel_futures=True)


def _tally(
    key: str, seats: int, options: Mapping[str, Any], levels: list[str], seed: int, number: int
) -> Counter[object]:
    bots = [partial(move_in, level=level) for level in levels]
    match, winner = play(find(key, seats, options), bots, seed, number)
    voids = sum(line["ending"] == VOID for line in match.sheet)
    return Counter({winner: 1, "rounds": len(match.sheet), VOID: voids})
