"""How many simulated cheats are flagged, and how many honest players. See docs/fair-play.md.

uv run --with matplotlib tests/bench/cheats.py --plot docs/images/fair-play.svg
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from itertools import batched, islice, product
from pathlib import Path
from statistics import fmean, quantiles, stdev

from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from fairplay.scoring.detectors import DETECTORS
from fairplay.scoring.marks import FEEDING, PROGRAM, SHARING, THROWING, TIMING, TRADING
from games.bots.arena import Z_95, interval
from tests.bench import cheats_careers as careers
from tests.bench import cheats_corpus as corpus
from tests.bench.cheats_players import CHEATS
from tests.bench.running import report

MATCHES, LONG_RUN = 20, 100
# For each match of tile KonKan, so many of the other games'.
OTHER_GAMES = {"hand-partners": 0.1, "chinchon": 0.2, "conquian": 0.5}
WAITS_MS = {
    "moves at once": lambda chance: 100,
    "waits 2 s": lambda chance: 2000,
    "waits 2 to 3 s": lambda chance: chance.uniform(2000, 3000),
    "waits 1 to 5 s": lambda chance: chance.uniform(1000, 5000),
}


def share(hits, tries):
    low, high = interval(hits, tries)
    return f"{hits}/{tries} = {hits / tries:.1%} ({low:.1%} to {high:.1%})"


class Population:
    def __init__(self, name, seed, matches, players):
        self.players, self.chance = players, random.Random(seed)
        self.pools, self.by_seat, self.cpu = defaultdict(list), defaultdict(list), []
        for number in range(matches):
            roles, marks, cpu = corpus.marked(name, seed, number)
            self.cpu.append(cpu)
            for seat, (role, mark) in enumerate(zip(roles, marks, strict=True)):
                # Two partners who share are one cheat.
                if not (seat and role in CHEATS):
                    self.pools[role].append(mark)
                    self.by_seat[role, seat].append(mark)
        self.styles = sorted(self.pools.keys() - CHEATS.keys())

    def of(self, role):
        return careers.drawn(self.pools[role], self.chance)

    def apart(self, role):
        """Histories in which no seat's match is used twice."""
        seats = (marks for (each, _), marks in self.by_seat.items() if each == role)
        return [list(b) for marks in seats for b in batched(marks, MATCHES) if len(b) == MATCHES]

    def honest(self, style, marks, matches=MATCHES):
        """The expert bot stands for a very strong person, except where it is what is looked for."""
        kinds = DETECTORS.keys() - ({PROGRAM} if style == "expert" else set())
        lines = list(islice(careers.honest(marks, self.chance), matches))
        return careers.first_flags(lines, kinds)

    def caught(self, kind, lines):
        return careers.first_flags(list(islice(lines, MATCHES)), [kind]).get(kind)

    def cheat(self, name, marks=None, part=1):
        kind, style, _ = CHEATS[name]
        seated = careers.before_the_accomplice if kind == FEEDING else careers.against_anyone
        marks = marks or self.of(name)
        return self.caught(kind, careers.cheating(marks, self.of(style), part, seated, self.chance))

    def many(self, one, *arguments):
        return [one(*arguments) for _ in range(self.players)]

    def false_alarms(self, matches, each):
        styles = self.styles * each
        return [(style, self.honest(style, self.of(style), matches)) for style in styles]

    def trader(self, thrower, leaves, takes_turns):
        style = CHEATS[thrower][1]
        lost = [mark for mark in self.pools[style if leaves else thrower] if mark.lost]
        given = (replace(mark, left=leaves) for mark in careers.drawn(lost, self.chance))
        return self.caught(
            TRADING, careers.trading(given, self.of(style), takes_turns, self.chance)
        )

    def machine(self, wait):
        return self.caught(TIMING, careers.timed(self.of("counting"), wait, self.chance))

    def expert(self):
        return self.caught(PROGRAM, careers.honest(self.of("expert"), self.chance))


def summary(firsts):
    found = sorted(first for first in firsts if first)
    half = found[len(firsts) // 2] if len(found) > len(firsts) // 2 else None
    return {"flagged": share(len(found), len(firsts)), "half by match": half}


def gain(name, seed, numbers):
    """For the cheat's side against the same levels, where honest play wins half and gains 0."""
    totals = [corpus.totals(name, seed, number) for number in numbers]
    leads = [ours - theirs for ours, theirs in totals]
    margin = Z_95 * stdev(leads) / len(leads) ** 0.5
    wins = share(sum(lead > 0 for lead in leads), len(leads))
    return {"side wins": wins, "points a match": f"{fmean(leads):+.0f} ± {margin:.0f}"}


def of_cheats(people, name, seed, matches):
    figures, curves, cheats = {}, defaultdict(dict), corpus.CORPORA[name][1]
    for place, cheat in enumerate(filter(None, cheats)):
        kind, apart = CHEATS[cheat][0], [people.cheat(cheat, m) for m in people.apart(cheat)]
        curves[kind][cheat] = people.many(people.cheat, cheat)
        figures[cheat] = summary(curves[kind][cheat]) | gain(
            name, seed, range(place, matches, len(cheats))
        )
        figures[cheat] |= {"on matches of their own": f"{sum(map(bool, apart))}/{len(apart)}"}
        if kind in (FEEDING, SHARING, THROWING):
            in_part = people.many(people.cheat, cheat, None, 0.5)
            figures[cheat]["in half their matches"] = summary(in_part)["flagged"]
    for kind in filter(curves.get, (FEEDING, SHARING)):
        figures[f"all {kind}"] = summary([n for each in curves[kind].values() for n in each])
    if "expert" in people.styles:
        figures["runs the expert"] = summary(people.many(people.expert))
    for how, wait in WAITS_MS.items():
        figures[how] = summary(people.many(people.machine, wait))
    for thrower, leaves, turns in product(curves[THROWING], (True, False), (True, False)):
        how = f"trades {'in turn' if turns else 'one way'}, {'leaves' if leaves else thrower}"
        figures[how] = summary(people.many(people.trader, thrower, leaves, turns))
    return figures, curves


def alarms(flagged):
    by_kind = Counter(kind for _, flags in flagged for kind in flags)
    by_style = Counter(style for style, flags in flagged if flags)
    return {"flagged": share(by_style.total(), len(flagged))} | by_kind | by_style


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", choices=corpus.CORPORA, default="held-out")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--matches", type=int, default=900)
    parser.add_argument("--players", type=int, default=250, help="of each style and cheat")
    parser.add_argument("--other-games", action="store_true")
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()

    people = Population(given.corpus, given.seed, given.matches, given.players)
    figures, curves = of_cheats(people, given.corpus, given.seed, given.matches)
    flagged = people.false_alarms(MATCHES, given.players)
    figures["honest"] = alarms(flagged)
    apart = [(s, people.honest(s, marks)) for s in people.styles for marks in people.apart(s)]
    figures["honest, on matches of their own"] = alarms(apart)
    figures[f"honest, {LONG_RUN} matches"] = alarms(
        people.false_alarms(LONG_RUN, given.players // 8)
    )
    slowest = quantiles(people.cpu, n=100)[-1]
    figures["CPU s to score a match"] = {
        "mean": round(fmean(people.cpu), 2),
        "p99": round(slowest, 2),
    }
    for game, part in OTHER_GAMES.items() if given.other_games else ():
        others = Population(game, given.seed, int(part * given.matches), given.players)
        figures[f"{game}, feeders"] = summary(others.many(others.cheat, corpus.FEEDS_ANYWHERE))
        figures[f"{game}, honest"] = alarms(others.false_alarms(MATCHES, given.players))
    report(figures, given.json)
    if given.plot:
        from tests.bench.cheats_plot import plot

        honest = [min(flags.values(), default=None) for _, flags in flagged]
        plot(given.plot, curves[FEEDING], curves[SHARING], honest, MATCHES)


if __name__ == "__main__":
    main()
