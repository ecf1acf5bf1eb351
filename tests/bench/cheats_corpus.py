"""Simulated matches for cheats.py, each a timed log as a table would have written it."""

import hashlib
import random
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from fairplay.scoring.marks import Mark
from fairplay.scoring.watching import watch_round
from games import bots
from games.engine.record import sit_down
from games.engine.sitting import Entry
from games.rules import RULES, find
from tests.bench.cheats_players import CHEATS, HONEST

# Logs and marks are made once. Empty it after changing a bot, and its *.marks after a detector.
CACHE = Path(tempfile.gettempdir()) / "chaikhana-cheats"
TUNING_STYLES = ["beginner", "careless", "regular", "counting", "skilled", "expert"]
# The detectors were made on the first corpus. The others have other cheats and styles.
CORPORA = {
    "tuning": (TUNING_STYLES, [*list(CHEATS)[:5], None]),
    "held-out": (list(HONEST), [*list(CHEATS)[5:13], None]),
    "forfeits": (TUNING_STYLES[:4], ["never lays"]),
}
FEEDS_ANYWHERE = "feeds melds, 50%"


class Played(NamedTuple):
    # By seat: the name of a style or of a cheat.
    roles: list[str]
    secret: bytes
    log: list[Entry]
    rules: str = "erbil"

    def sit_down(self):
        return sitting_for(self.rules, len(self.roles), self.secret)


def sitting_for(rules, seats, secret):
    settings = {"rules": rules, "version": 1, "clock": {}, "stakes": True}
    return sit_down(find, settings | {"seats": [f"player:{n}" for n in range(seats)]}, secret)


def person(chance):
    """Thinking times with a pace and a spread of their own, and a slow network on top."""
    pace, spread = chance.uniform(900, 5000), chance.uniform(0.35, 0.9)
    return lambda: min(14_000, 150 + pace * chance.lognormvariate(0, spread))


def play(sitting, players, timers):
    match, log, now = sitting.match, [], 0
    while not sitting.over:
        if round := match.playing:
            now, seat = now + int(timers[round.turn]()), round.turn
            log.append(Entry(now, seat, "player", players[seat](match, match.view(seat))))
        else:
            log.append(Entry(now := now + 5000, None, "table", "deal"))
        sitting.apply(log[-1])
    return log


def roles_for(cheat, styles, chance):
    """The cheat sits first. Both sides have the same levels, so each should win half."""
    if cheat is None:
        return chance.choices(styles, k=4)
    kind, style, _ = CHEATS[cheat]
    if kind == "sharing":
        return [cheat, style, cheat, style]
    mate = chance.choice(styles)
    return [cheat, style, mate, mate]


def at_level(level, match, view):
    return bots.move_in(match, level)


def simulate(corpus, seed, number):
    """A corpus that is named for another game has its bots, and in one match of three a feeder."""
    name, rules = f"{corpus}/{seed}/{number}", "erbil"
    chance, secret = random.Random(name), hashlib.sha256(name.encode()).digest()
    if corpus in CORPORA:
        styles, cheats = CORPORA[corpus]
        roles = roles_for(cheats[number % len(cheats)], styles, chance)
        players = [(HONEST.get(role) or CHEATS[role][2])(chance) for role in roles]
    else:
        rules, counts = corpus, RULES[corpus].seat_counts
        roles = chance.choices(bots.LEVELS, k=chance.choice(counts))
        players = [partial(at_level, level) for level in roles]
        if number % 3 == 2:
            roles[0], players[0] = FEEDS_ANYWHERE, CHEATS[FEEDS_ANYWHERE][2](chance)
    log = play(sitting_for(rules, len(roles), secret), players, [person(chance) for _ in roles])
    return Played(roles, secret, log, rules)


def cached[T](path: Path, shape: type[T], make) -> T:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(msgspec.msgpack.encode(make()))
        path.with_suffix(".part").rename(path)
    return msgspec.msgpack.decode(path.read_bytes(), type=shape)


def played(corpus, seed, number):
    path = CACHE / f"{corpus}-{seed}" / f"{number}.log"
    return cached(path, Played, lambda: simulate(corpus, seed, number))


def scored(match):
    sitting, marks = match.sit_down(), [Mark() for _ in match.roles]
    while not sitting.over:
        watch_round(sitting, match.log, marks)
    return marks


def marked(corpus, seed, number):
    """The match's roles and marks, by seat, and the CPU seconds that scoring it took."""

    def score():
        match, began = played(corpus, seed, number), time.process_time()
        return match.roles, scored(match), time.process_time() - began

    path = CACHE / f"{corpus}-{seed}" / f"{number}.marks"
    return cached(path, tuple[list[str], list[Mark], float], score)


def totals(corpus, seed, number):
    def replayed():
        match = played(corpus, seed, number)
        sitting = match.sit_down()
        for entry in match.log:
            sitting.apply(entry)
        return sitting.match.standing.totals

    return cached(CACHE / f"{corpus}-{seed}" / f"{number}.totals", list[int], replayed)
