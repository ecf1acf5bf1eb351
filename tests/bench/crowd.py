"""A large ladder, written by SQL. Call `fill` once Django is set up, on an empty database.

Player n is called `crowd_n` and has ten ledger rows. Their tables have no seats, logs or results.
"""

MATCHES_EACH = 10
DUO_EVERY = 20

STATEMENTS = [
    "SELECT setseed(0.5)",
    """
    INSERT INTO accounts_player (password, name, key, is_guest)
    SELECT '!', 'crowd_' || n, 'crowd_' || n, false FROM generate_series(1, %(players)s) AS n
    """,
    """
    CREATE TEMP TABLE crowd ON COMMIT DROP AS
    SELECT id, row_number() OVER (ORDER BY id) - 1 AS n,
        greatest(200, random_normal(1000, 300))::int AS points
    FROM accounts_player WHERE name LIKE 'crowd\\_%%'
    """,
    """
    INSERT INTO tables_table (id, mode, settings, secret, commitment, began_ms, live, record)
    SELECT 'c' || lpad(n::text, 9, '0'), 'ranked', '{"rules": "erbil"}', '', '', 0, false, ''
    FROM generate_series(0, (%(players)s + 3) / 4 * %(matches)s - 1) AS n
    """,
    # A round at a time, so that one player's rows lie far apart, as they would.
    """
    INSERT INTO matchmaking_ledgerentry
        (table_id, player_id, outcome, "left", skill_change, doubt_change, points_change, played,
        points, at)
    SELECT 'c' || lpad(((round - 1) * ((%(players)s + 3) / 4) + n / 4)::text, 9, '0'), id,
        CASE WHEN points >= 1000 THEN 'win' ELSE 'loss' END, false, (points - 1000) / 400.0, -0.3,
        (points - 1000) * round / %(matches)s - (points - 1000) * (round - 1) / %(matches)s,
        round, 1000 + (points - 1000) * round / %(matches)s,
        now() - (%(matches)s - round) * interval '1 day'
    FROM generate_series(1, %(matches)s) AS round,
        LATERAL (SELECT * FROM crowd WHERE round > 0 OFFSET 0) AS everyone
    """,
    """
    INSERT INTO matchmaking_standing (player_id, skill, doubt, points, played, streak, best_streak)
    SELECT id, 25 + (points - 1000) / 40.0, 25 / 3.0 - 3, points, %(matches)s, wins, wins
    FROM crowd, LATERAL (SELECT (points >= 1000)::int * %(matches)s AS wins) AS each
    """,
    """
    INSERT INTO matchmaking_place
        (season, player_id, partner_id, points, played, streak, played_at, listed)
    SELECT 1, id, NULL, points, %(matches)s, (points >= 1000)::int * %(matches)s, now(), true
    FROM crowd
    UNION ALL
    SELECT 1, id, id + 1, points, %(matches)s, 0, now(), true
    FROM crowd WHERE n %% %(duo_every)s = 0 AND n + 1 < %(players)s
    """,
]


def fill(players=1_000_000):
    from django.db import connection, transaction

    from matchmaking import seasons

    given = {"players": players, "matches": MATCHES_EACH, "duo_every": DUO_EVERY}
    with transaction.atomic(), connection.cursor() as cursor:
        seasons.open_due()
        # Checking ten million foreign keys one by one would take longer than all the rest. This
        # turns off every trigger, and so ends before the places, whose triggers keep the tallies.
        cursor.execute("SET LOCAL session_replication_role = replica")
        for statement in STATEMENTS:
            if statement is STATEMENTS[-1]:
                cursor.execute("SET LOCAL session_replication_role = origin")
            cursor.execute(statement, given if "%" in statement else None)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
