"""A profile, the live tables, an export and a deletion among a million players.

uv run python tests/bench/profiles.py [--players N] [--matches N]

Everyone has ten matches. The player who is looked at has `--matches` more, each with a real record.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.bench import crowd
from tests.bench.ladder import database, timed
from tests.bench.running import report

LIVE_TABLES = 1000
REGULAR, FRIEND = "crowd_1", "crowd_2"
# Some forty partners and opponents, in turn.
THE_REGULARS_MATCHES = [
    """
    UPDATE tables_table SET record = (SELECT record FROM tables_table WHERE id = %(sample)s)
    WHERE id IN (SELECT table_id FROM matchmaking_ledgerentry WHERE player_id = %(regular)s)
    """,
    """
    INSERT INTO tables_table (id, mode, settings, secret, commitment, began_ms, live, record)
    SELECT 'r' || lpad(n::text, 9, '0'), 'ranked', settings, secret, commitment, 0, false, record
    FROM generate_series(1, %(matches)s) AS n, tables_table WHERE id = %(sample)s
    """,
    """
    INSERT INTO matchmaking_ledgerentry
        (table_id, player_id, outcome, "left", skill_change, doubt_change, points_change, played,
        points, at)
    SELECT 'r' || lpad(n::text, 9, '0'), %(regular)s + seat + (seat > 0)::int * 3 * (n %% 13),
        'draw', false, 0, 0, 0, 10 + n, 1000 + n %% 200, now()
    FROM generate_series(1, %(matches)s) AS n, generate_series(0, 3) AS seat
    """,
]
EVERYONES_STATS = [
    """
    INSERT INTO tables_seat (table_id, number, player_id, bot, live)
    SELECT table_id, row_number() OVER (PARTITION BY table_id ORDER BY player_id) - 1, player_id,
        '', false
    FROM matchmaking_ledgerentry
    """,
    """
    INSERT INTO tables_result (table_id, ended_at, totals, winners, sides, "left", abandoned)
    SELECT id, now(), '[613, 340]', '[0]', '[0, 1, 0, 1]', '[]', false FROM tables_table
    ON CONFLICT DO NOTHING
    """,
    """
    INSERT INTO stats_line (player_id, table_id, seat, mode, rules, against_bots, outcome, finishes,
        steals, openings, counts)
    SELECT player_id, table_id, number, 'ranked', 'erbil', false,
        (ARRAY['win', 'loss'])[1 + number %% 2], '{"normal": 2}', 1, '[84, 90]', true
    FROM tables_seat WHERE table_id != %(sample)s ORDER BY id
    """,
    """
    INSERT INTO stats_tally (player_id, mode, rules, against_bots, played, wins, draws, streak,
        best_streak, finishes, most_finishes, steals, openings, opening_points, best_opening)
    SELECT id, mode, mode, false, 10, 5, 0, 1, 3, '{"normal": 9, "sneaky": 1}', 2, 4, 20, 1700, 99
    FROM accounts_player, unnest(%(modes)s::text[]) AS mode
    WHERE mode = 'erbil' OR id = %(regular)s
    """,
    """
    INSERT INTO stats_partnership (player_id, partner_id, played, wins)
    SELECT one.player_id, other.player_id, count(*), count(*) / 2
    FROM tables_seat AS one JOIN tables_seat AS other
        ON one.table_id = other.table_id AND other.number = (one.number + 2) %% 4
    WHERE one.table_id != %(sample)s
    GROUP BY 1, 2
    """,
    """
    INSERT INTO stats_award (player_id, key)
    SELECT id, award FROM accounts_player, unnest(%(awards)s::text[]) AS award
    WHERE award = 'first-match' OR id = %(regular)s
    """,
]


def fill(players, matches):
    from django.db import connection, transaction

    from accounts.models import Player
    from games.rules import RULES
    from games.stats.achievements import ACHIEVEMENTS
    from games.tables.seating import start_table
    from tests.games.stats.matches import played

    crowd.fill(players)
    given = {
        "sample": played(["regular"] * 4, "ranked", "erbil").id,
        "regular": Player.objects.get(name=REGULAR).pk,
        "matches": matches,
        "modes": list(RULES),
        "awards": list(ACHIEVEMENTS),
    }
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        for statement in THE_REGULARS_MATCHES + EVERYONES_STATS:
            cursor.execute(statement, given)
    seated = list(Player.objects.order_by("id")[: 4 * LIVE_TABLES])
    with transaction.atomic():
        for first in range(0, len(seated) - 3, 4):
            start_table(mode="quick", rules="quick", players=seated[first : first + 4])
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return given["sample"]


def figures(sample):
    from django.test import Client

    from accounts.models import Player
    from games.stats import counting
    from games.stats.models import Line
    from games.tables.models import Seat, Unread
    from home.data import archive, deletion
    from tests.home.company import befriend

    regular, friend = (Player.objects.get(name=name) for name in (REGULAR, FRIEND))
    befriend(regular, friend)
    client = Client(headers={"host": "localhost"})
    client.force_login(friend)

    def get(path):
        assert client.get(path).status_code == 200, path

    old = Line.objects.filter(player=regular).order_by("id")[50].pk
    profile = f"/players/{REGULAR}"
    paths = [profile, f"/api/v1{profile}", f"{profile}/matches", f"{profile}/matches?before={old}"]
    for path in (*paths, "/players/crowd_777", "/watch", "/"):
        yield path, timed(lambda path=path: get(path))

    def unread():
        Line.objects.filter(table=sample).delete()
        Unread.objects.get_or_create(result_id=sample, reader=counting.READER)

    for seat, player in enumerate(Player.objects.order_by("-id")[:4]):
        Seat.objects.filter(table=sample, number=seat).update(player=player, bot="")
    yield "counting a match of seven rounds", timed(counting.catch_up, 5, unread)
    sizes = []
    export = timed(lambda: sizes.append(len(archive.download(regular).content)), 1)
    yield "the first part of an export", export | {"mib": round(sizes[0] / 2**20, 1)}
    yield "deleting the account", timed(lambda: deletion.delete(regular.pk), 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    with database():
        report(dict(figures(fill(asked.players, asked.matches))), asked.json)
