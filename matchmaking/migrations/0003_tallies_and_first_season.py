"""The tallies' triggers, the index for searching names, and a first season for what is stored."""

from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.utils import timezone

PLACEMENTS = 5
INACTIVE = timedelta(days=28)

# Once a statement rather than once a row, so that a bulk write costs one more statement.
TALLY = """
    CREATE FUNCTION tally_{name}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        INSERT INTO matchmaking_tally AS tally (season, duos, points, count)
        SELECT season, partner_id IS NOT NULL, points, sum(step) FROM ({rows}) AS changed
        WHERE listed GROUP BY 1, 2, 3 HAVING sum(step) <> 0 ORDER BY 1, 2, 3
        ON CONFLICT (season, duos, points) DO UPDATE SET count = tally.count + excluded.count;
        RETURN NULL;
    END $$;
    CREATE TRIGGER tally_{name} AFTER {name} ON matchmaking_place REFERENCING {tables}
        FOR EACH STATEMENT EXECUTE FUNCTION tally_{name}();
"""
CAME = "SELECT season, partner_id, points, listed, 1 AS step FROM came"
WENT = "SELECT season, partner_id, points, listed, -1 AS step FROM went"
TRIGGERS = [
    ("insert", CAME, "NEW TABLE AS came"),
    ("delete", WENT, "OLD TABLE AS went"),
    ("update", f"{CAME} UNION ALL {WENT}", "NEW TABLE AS came OLD TABLE AS went"),
]


def open_the_first_season(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("matchmaking", "LedgerEntry").objects
    standings = apps.get_model("matchmaking", "Standing").objects
    places = apps.get_model("matchmaking", "Place").objects
    ended = apps.get_model("tables", "Result").objects.filter(table=OuterRef("table"))
    if not entries.update(at=Subquery(ended.values("ended_at"))):
        return
    now = timezone.now()
    # It runs to the first start of a quarter that is at least 30 days away.
    soonest = now + timedelta(days=30)
    year, month = divmod(soonest.year * 12 + (soonest.month + 2) // 3 * 3, 12)
    apps.get_model("matchmaking", "Season").objects.create(
        number=1,
        starts_at=entries.earliest("at").at,
        ends_at=datetime(year, month + 1, 1, tzinfo=UTC),
    )
    rows = entries.order_by("player_id", "id").iterator()
    for player, theirs in groupby(rows, lambda entry: entry.player_id):
        streak = best = 0
        for last in theirs:
            streak = {"win": streak + 1, "draw": streak, "loss": 0}[last.outcome]
            best = max(best, streak)
        standings.filter(player=player).update(best_streak=best)
        places.create(
            season=1,
            player_id=player,
            points=last.points,
            played=last.played,
            streak=streak,
            played_at=last.at,
            listed=last.played >= PLACEMENTS and last.at >= now - INACTIVE,
        )


class Migration(migrations.Migration):
    dependencies = [("matchmaking", "0002_seasons_duos_and_ready_checks")]

    operations = [
        *(
            migrations.RunSQL(
                [TALLY.format(name=name, rows=rows, tables=tables)],
                f"DROP FUNCTION tally_{name} CASCADE",
            )
            for name, rows, tables in TRIGGERS
        ),
        # The unique index on keys has the database's collation, which may not serve a prefix.
        migrations.RunSQL(
            'CREATE INDEX players_by_start_of_name ON accounts_player (key COLLATE "C")',
            "DROP INDEX players_by_start_of_name",
        ),
        migrations.RunPython(open_the_first_season, migrations.RunPython.noop),
    ]
