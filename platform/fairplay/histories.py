"""Each player's recent matches, and the cases that they come to. Nothing here sanctions anyone."""

from datetime import datetime

import msgspec

from fairplay.models import Scored
from fairplay.scoring.detectors import DETECTORS, WINDOW
from fairplay.scoring.evidence import evidence_of
from fairplay.scoring.marks import Line
from moderation import cases


def add(player_id: int, line: Line, ended_at: datetime) -> None:
    packed = {"line": msgspec.msgpack.encode(line), "ended_at": ended_at}
    Scored.objects.update_or_create(player_id=player_id, table_id=line.table, defaults=packed)
    newest = Scored.objects.filter(player=player_id).order_by("-ended_at", "-id")
    Scored.objects.filter(id__in=newest.values("id")[WINDOW:]).delete()


def of(player_id: int) -> list[tuple[datetime, Line]]:
    rows = Scored.objects.filter(player=player_id).order_by("ended_at", "id")
    return [(row.ended_at, msgspec.msgpack.decode(row.line, type=Line)) for row in rows]


def judge(player_id: int) -> None:
    dated = of(player_id)
    for kind, detector in DETECTORS.items():
        # What staff have judged is not held against the player again.
        closed_at = cases.last_closed(player_id, kind)
        history = [line for ended_at, line in dated if not closed_at or ended_at > closed_at]
        if history and (found := detector.strongest(history)).strength >= detector.bar:
            cases.suspect(
                player_id,
                kind,
                others=[found.other] if found.other else [],
                tables=[line.table for line in found.lines],
                template="fairplay/evidence.html",
                evidence=msgspec.to_builtins(evidence_of(kind, found, history)),
            )
