"""The plot of docs/performance.md, from two outputs of `moves.py --json`.

uv run --with matplotlib python -m tests.bench.moves_plot FLAT PACED docs/images/moves.svg
"""

import json
import sys
from pathlib import Path

from matplotlib import pyplot

from tests.bench.cheats_plot import STYLE

NAMES = {"chaikhana": "Chaikhana", "peer": "boardgame.io\nin memory"}
TITLES = ["100 tables, flat out", "1,000 tables, a move a second each"]


def main(flat, paced, path):
    pyplot.rcParams.update(STYLE)
    figure, panels = pyplot.subplots(2, 1, figsize=(7, 3.4), sharex=True, layout="constrained")
    for panel, title, file in zip(panels, TITLES, (flat, paced), strict=True):
        figures = json.loads(Path(file).read_text())
        rows = [figures[name] for name in NAMES]
        totals = [row["cpu_us_per_move"] for row in rows]
        web = [row["web_cpu_us_per_move"] for row in rows]
        stored = [row["web_cpu_us_per_move"] + row["postgres_cpu_us_per_move"] for row in rows]
        for label, ends in (("Celery and Valkey", totals), ("PostgreSQL", stored), ("web", web)):
            panel.barh(list(NAMES.values()), ends, label=label)
        panel.bar_label(panel.containers[0], fmt="%.0f", padding=3)
        panel.axvline(totals[1] / 2, color="black", linestyle="--", label="half the peer's")
        panel.set_title(title, loc="left")
        panel.invert_yaxis()
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].legend(frameon=False, reverse=True)
    panels[1].set_xlabel("CPU µs a move, over every server process")
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
