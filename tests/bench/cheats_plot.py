"""The curves of docs/fair-play.md."""

from matplotlib import pyplot
from matplotlib.ticker import PercentFormatter

from games.bots.arena import interval

STYLE = {"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif", "font.size": 9}


def plot(path, feeders, sharers, honest, matches):
    """Each list has, for each simulated player, the match that first flagged them, or None."""
    pyplot.rcParams.update(STYLE)
    figure, panels = pyplot.subplots(1, 3, figsize=(10, 3.4), layout="constrained")
    played = range(1, matches + 1)
    shown = [
        ("Feeders", feeders, 0.9, 1.02),
        ("Pairs who share hands", sharers, 0.7, 1.02),
        ("Honest players, by any detector", {"all styles": honest}, 0.01, 0.02),
    ]
    for panel, (title, curves, target, top) in zip(panels, shown, strict=True):
        for name, firsts in curves.items():
            counts = [sum(bool(first and first <= n) for first in firsts) for n in played]
            panel.plot(played, [count / len(firsts) for count in counts], label=name)
            edges = zip(*(interval(count, len(firsts)) for count in counts), strict=True)
            panel.fill_between(played, *edges, alpha=0.2)
        panel.axhline(target, color="grey", linestyle="--", label="target")
        panel.set(title=title, xlabel="matches played", xlim=(1, matches), ylim=(0, top))
        panel.set_xticks([1, *played[4::5]])
        panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=int(top < 1)))
        panel.locator_params(axis="y", nbins=5 if top > 1 else 4)
        panel.spines[["top", "right"]].set_visible(False)
        panel.legend(frameon=False, loc="best")
    figure.suptitle("Share flagged, in simulation")
    figure.savefig(path, metadata={"Date": None})
