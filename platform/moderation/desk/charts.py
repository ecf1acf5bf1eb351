"""The dashboard's samples as SVG paths."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from moderation import samples

WIDTH, HEIGHT = 300, 80


@dataclass
class Chart:
    title: str
    # Now for a count; for the others, the last step that has a value.
    latest: float | None
    peak: float | None
    line: str
    area: str
    since: datetime


def draw(period: timedelta) -> list[Chart]:
    titles = {
        "online": _("Players online"),
        "tables": _("Tables in play"),
        "open_reports": _("Open reports"),
        "wait": _("Wait for a table, in seconds"),
        "abandonment": _("Matches abandoned, in per cent"),
    }
    points: list[Any] = samples.over(period)
    since, counts = timezone.now() - period, samples.counts()
    charts = []
    for figure, title in titles.items():
        known = [
            (max(0, (point["at"] - since) / period), point[figure])
            for point in points
            if point[figure] is not None
        ]
        if figure in counts:
            known.append((1, counts[figure]))
        peak = max((value for _when, value in known), default=None)
        runs = list(_runs(known, peak or 1))
        line = "".join(f"M{run[0][0]},{run[0][1]}{_through(run)}" for run in runs)
        area = "".join(f"M{run[0][0]},{HEIGHT}{_through(run)}V{HEIGHT}Z" for run in runs)
        charts.append(Chart(title, known[-1][1] if known else None, peak, line, area, since))
    return charts


def _runs(known: list[tuple[float, float]], top: float) -> Iterator[list[tuple[int, int]]]:
    """The line breaks where steps are missing, so that it shows nothing that was not measured."""
    run: list[tuple[int, int]] = []
    for when, value in known:
        x, y = round(when * WIDTH), round(HEIGHT * (1 - value / top))
        if run and x - run[-1][0] >= 2 * WIDTH / samples.POINTS:
            yield run
            run = []
        run.append((x, y))
    if run:
        yield run


def _through(run: list[tuple[int, int]]) -> str:
    return "".join(f"L{x},{y}" for x, y in run)
