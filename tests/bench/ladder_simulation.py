"""The ladder's simulation. It needs no services.

uv run --with matplotlib python tests/bench/ladder_simulation.py [--plot FILE] [PART ...]
"""

import argparse
import math
import sys
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from matchmaking import rating
from tests.bench import ladder_accuracy as accuracy
from tests.bench import ladder_farming, ladder_waits
from tests.bench import ladder_world as world

TUNING_SEEDS = (1, 2)
REPORTED = (5, 30, 100)
SYSTEMS = {"points": "#b9651a", "skill": "#f0a93b", "Glicko-2": "#1a4d3c", "Elo": "#1a5fb4"}
LABELS = {"points": "Ours: points", "skill": "Ours: hidden skill"}


def luck(asked):
    """The model beside the arena, and the constants of `rating` that it suggests."""

    def drawn(lead):
        return [world.margin(lead, (each + 0.5) / 5000) for each in range(5000)]

    arena = [margin for each in world.ARENA.values() for margin in each]
    for name, margins in (("arena", arena), ("model", drawn(world.LEVEL))):
        signs, shown = [(m > 0) - (m < 0) for m in margins], [*map(rating.showing, margins)]
        signal = [mean(each) ** 2 / mean(x * x for x in each) for each in (signs, shown)]
        print(f"{name}: wins {mean(m > 0 for m in margins):.3f}, mean margin {mean(margins):.0f},")
        print(f"  signal in the result {signal[0]:.3f}, in the margin {signal[1]:.3f}")
    lead, odds = world.SPREAD, world.true_chance(world.SPREAD)
    wide = lead / math.atanh(mean(map(rating.showing, drawn(lead))))
    noise = wide * math.sqrt(mean(rating.showing(m) ** 2 for m in drawn(0)))
    print(f"LUCK {lead / math.log(odds / (1 - odds)):.1f}, WIDE_LEAD {wide:.1f}, NOISE {noise:.1f}")


def ratings(asked):
    seeds = range(asked.seed, asked.seed + asked.runs)
    found, settings = accuracy.compare(TUNING_SEEDS, seeds, asked.at_random)
    for (system, figure, played), values in sorted(found.items(), key=lambda row: row[0][:0:-1]):
        if played in REPORTED:
            ours = found["points" if figure == accuracy.CORRELATION else "skill", figure, played]
            better = ours >= values if figure == accuracy.CORRELATION else ours <= values
            setting = settings.get((system, figure, played))
            versus = (
                f"ours as good on {better.sum()} of {len(values)}; {setting}" if setting else ""
            )
            print(f"{played:3} {figure:24} {system:9} {values.mean():.5f} {versus}")
    if asked.plot:
        plot(found, asked.plot)


def plot(found, file):
    from matplotlib import pyplot

    titles = {
        accuracy.CORRELATION: "Rank correlation with true skill",
        accuracy.ON_RANDOM: "Log loss on random tables (lower is better)",
    }
    whole, panels = pyplot.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    for panel, (figure, title) in zip(panels, titles.items(), strict=True):
        for system, colour in SYSTEMS.items():
            if (system, figure, 1) in found:
                values = [found[system, figure, played].mean() for played in accuracy.POINTS]
                style = "--" if system == "points" else "-"
                label, layer = LABELS.get(system, system), 3 if system == "points" else 2
                panel.plot(accuracy.POINTS, values, style, color=colour, label=label, zorder=layer)
        panel.set(title=title, xlabel="Matches played", xscale="log")
        panel.set_xticks([1, *REPORTED], [1, *REPORTED])
        panel.grid(alpha=0.3)
        panel.legend()
    whole.savefig(file, dpi=110)


def waits(asked):
    for held, seconds in ((8, 3600), (100, 300), (5000, 120)):
        print(f"{held} waiting:", ladder_waits.simulate(asked.seed, seconds, held=held))
    for rate, seconds in ((4, 36000), (20, 7200), (100, 1800)):
        print(f"{rate} come a minute:", ladder_waits.simulate(asked.seed, seconds, a_minute=rate))


def farming(asked):
    for way, gain in ladder_farming.gains(range(asked.seed, asked.seed + asked.careers)).items():
        print(way, gain)
    for people in (4, 8, 20):
        seeds = range(asked.seed, asked.seed + asked.careers // 3)
        print(f"a village of {people}:", ladder_farming.village(seeds, people))


def main():
    parts = {part.__name__: part for part in (luck, ratings, waits, farming)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=list(parts))
    parser.add_argument("--seed", type=int, default=9101)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--careers", type=int, default=60)
    parser.add_argument("--at-random", action="store_true", help="Rate tables drawn at random.")
    parser.add_argument("--plot")
    asked = parser.parse_args()
    for name in asked.parts or parts:
        parts[name](asked)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
