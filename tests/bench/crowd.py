"""A large ladder, written by SQL. Call `fill` once Django is set up, on an empty database.

Player n is called `crowd_n` and has played their placements. Their tables have no seats, moves or
results, which `community.py` adds.
"""

from contextlib import contextmanager

DUO_EVERY = 20
UNINDEX = """
    UPDATE pg_index SET indisready = false, indisvalid = false WHERE indrelid = %s::regclass
"""

LADDER = [
    "SELECT setseed(0.5)",
    """
    INSERT INTO accounts_player (password, name, key, is_guest)
    SELECT '!', 'crowd_' || n, 'crowd_' || n, false FROM generate_series(1, %(players)s) AS n
    """,
    """
    CREATE TEMP TABLE crowd AS
    SELECT id, n, points, (points >= 1000)::int * %(matches)s AS wins,
        CASE WHEN n %% %(duo_every)s = 0 AND n + 1 < %(players)s THEN id + 1 END AS partner
    FROM (
        SELECT id, row_number() OVER (ORDER BY id) - 1 AS n,
            greatest(200, random_normal(1000, 300))::int AS points
        FROM accounts_player WHERE name LIKE 'crowd\\_%%'
    ) AS everyone
    """,
    """
    INSERT INTO tables_table (id, mode, settings, secret, commitment, began_ms, live, record)
    SELECT 'c' || lpad(n::text, 9, '0'), 'ranked', '{"rules": "erbil"}', '', '', 0, false, ''
    FROM generate_series(0, (%(players)s + 3) / 4 * %(matches)s - 1) AS n
    """,
    # A round at a time, so that one player's rows lie far apart, as they would. The changes are
    # binary fractions, so that they add up to the standings exactly.
    """
    INSERT INTO matchmaking_ledgerentry
        (table_id, player_id, outcome, "left", skill_change, doubt_change, points_change, played,
        points, at, partner_id, duo_change)
    SELECT 'c' || lpad(((round - 1) * ((%(players)s + 3) / 4) + n / 4)::text, 9, '0'), id,
        CASE WHEN wins > 0 THEN 'win' ELSE 'loss' END, false, (points - 1000) / 256::float8, -0.5,
        change, round, 1000 + (points - 1000) * round / %(matches)s,
        now() - (%(matches)s - round) * interval '1 day',
        partner, (partner IS NOT NULL)::int * change
    FROM generate_series(1, %(matches)s) AS round, LATERAL (
        SELECT *, (points - 1000) * round / %(matches)s
            - (points - 1000) * (round - 1) / %(matches)s AS change
        FROM crowd OFFSET 0
    ) AS everyone
    """,
    """
    INSERT INTO matchmaking_standing (player_id, skill, doubt, points, played, streak, best_streak)
    SELECT id, %(skill)s::float8 + %(matches)s * (points - 1000) / 256::float8,
        %(doubt)s::float8 - %(matches)s * 0.5, points, %(matches)s, wins, wins
    FROM crowd
    """,
    # The places' triggers keep the tallies.
    "SET LOCAL session_replication_role = origin",
    """
    INSERT INTO matchmaking_place
        (season, player_id, partner_id, points, played, streak, played_at, listed)
    SELECT 1, id, NULL, points, %(matches)s, wins, now(), true FROM crowd
    UNION ALL
    SELECT 1, id, partner, points, %(matches)s, wins, now(), true FROM crowd WHERE partner > 0
    """,
]


@contextmanager
def loading(*tables):
    """Runs statements with no foreign key checked, and builds these tables' indexes afterwards.

    Either would take longer, row by row, than all the rest.
    """
    from django.db import connection, transaction

    with connection.cursor() as cursor:

        def run(statements, given):
            for statement in statements:
                cursor.execute(statement, given if "%" in statement else None)

        cursor.execute("SET maintenance_work_mem = '1GB'")
        with transaction.atomic():
            cursor.execute("SET LOCAL session_replication_role = replica")
            for table in tables:
                cursor.execute(UNINDEX, [table])
            yield run
        for table in tables:
            cursor.execute(f"REINDEX TABLE {table}")
            cursor.execute(f"VACUUM ANALYZE {table}")


def fill(players=1_000_000):
    from django.db import connection

    from matchmaking import rating, seasons

    given = {"players": players, "matches": rating.PLACEMENTS, "duo_every": DUO_EVERY}
    given |= {"skill": rating.FIRST_SKILL, "doubt": rating.FIRST_DOUBT}
    seasons.open_due()
    with loading("tables_table", "matchmaking_ledgerentry", "matchmaking_place") as run:
        run(LADDER, given)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
