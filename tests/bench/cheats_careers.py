"""Simulated players' histories, put together from the marks of simulated matches.

A bot remembers nothing between matches, so any of a style's matches can follow any other.
"""

from itertools import count

from msgspec.structs import replace

from fairplay.scoring.detectors import DETECTORS
from fairplay.scoring.marks import Line

PARTNER, ACCOMPLICE = 1, 2
# A thin queue, in which the same few people meet again and again.
STRANGERS = range(3, 9)


def against_anyone(mark, chance):
    opponents = chance.sample(STRANGERS, 2)
    return Line("", mark, PARTNER, opponents[0], opponents)


def before_the_accomplice(mark, chance):
    return Line("", mark, PARTNER, ACCOMPLICE, [ACCOMPLICE, chance.choice(STRANGERS)])


def drawn(marks, chance):
    return (chance.choice(marks) for _ in count())


def honest(marks, chance):
    """One in five has a temper, and leaves up to half of the matches that they are losing."""
    temper = chance.uniform(0, 0.5) * (chance.random() < 0.2)
    for mark in marks:
        leaves = mark.lost and chance.random() < temper
        yield against_anyone(replace(mark, left=leaves), chance)


def cheating(cheats, usual, share, seated, chance):
    """Cheats in this share of matches, and plays the others honestly among strangers."""
    for cheat, mark in zip(cheats, usual, strict=False):
        yield seated(cheat, chance) if chance.random() < share else against_anyone(mark, chance)


def trading(given, usual, takes_turns, chance):
    """Meets the accomplice in half of all matches, and gives up each, or every other one."""
    is_owed = False
    for mark in usual:
        if chance.random() < 0.5:
            yield against_anyone(mark, chance)
            continue
        met = replace(mark, won=True, lost=False) if is_owed else next(given)
        is_owed = takes_turns and not is_owed
        yield before_the_accomplice(met, chance)


def timed(marks, wait, chance):
    for mark in marks:
        times = [int(wait(chance) + chance.expovariate(1 / 100)) for _ in mark.times]
        yield against_anyone(replace(mark, times=times), chance)


def first_flags(lines, kinds):
    """For each kind that opens a case, after how many matches it first does."""
    flags = {}
    for played in range(1, len(lines) + 1):
        for kind in set(kinds) - flags.keys():
            if DETECTORS[kind].strongest(lines[:played]).strength >= DETECTORS[kind].bar:
                flags[kind] = played
    return flags
