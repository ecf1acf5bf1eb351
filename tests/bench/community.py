"""All else that `crowd.py`'s players would leave behind, written by SQL.

Every match has its seats, result and stats. The latest have a real seven-round record too, in as
many copies as make fifty moves a player.
"""

import json
from contextlib import contextmanager
from itertools import batched

from tests.bench import crowd

MOVES_A_PLAYER = 50
PLAYERS_A_LIVE_TABLE = 1000
# `REGULAR` has this many matches more, with some forty partners and opponents in turn.
REGULAR, REGULARS_MATCHES = "crowd_1", 5000

RECORDS = [
    """
    UPDATE tables_table AS copy
    SET settings = real.settings, secret = real.secret, commitment = real.commitment,
        record = real.record
    FROM tables_table AS real WHERE real.id = %(sample)s AND copy.id IN (
        (SELECT id FROM tables_table WHERE record = '' ORDER BY id DESC LIMIT %(recorded)s)
        UNION SELECT table_id FROM matchmaking_ledgerentry WHERE player_id = %(regular)s
    )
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
    SELECT 'r' || lpad(n::text, 9, '0'), %(regular)s + seat + (seat > 0)::int * 4 * (n %% 13),
        'draw', false, 0, 0, 0, 10 + n, 1000 + n %% 200, now()
    FROM generate_series(1, %(matches)s) AS n, generate_series(0, 3) AS seat
    """,
]
MATCHES = [
    """
    INSERT INTO tables_seat (table_id, number, player_id, bot, live)
    SELECT table_id, (ARRAY[0, 2, 1, 3])[1 + (player_id - %(regular)s) %% 4], player_id, '', false
    FROM matchmaking_ledgerentry
    """,
    """
    INSERT INTO tables_result (table_id, ended_at, totals, winners, sides, "left", abandoned)
    SELECT id, now() - (count(*) OVER () - row_number() OVER ()) * interval '1 s', %(totals)s,
        %(winners)s, '[0, 1, 0, 1]', '[]', false
    FROM tables_table WHERE id != %(sample)s
    """,
    """
    INSERT INTO stats_line (player_id, table_id, seat, mode, rules, against_bots, outcome, finishes,
        steals, openings, counts)
    SELECT player_id, table_id, number, 'ranked', 'erbil', false,
        (ARRAY['win', 'loss'])[1 + number %% 2], '{"normal": 2}', 1, '[84, 90]', true
    FROM tables_seat WHERE table_id != %(sample)s
    """,
    """
    INSERT INTO stats_tally (player_id, mode, rules, against_bots, played, wins, draws, streak,
        best_streak, finishes, most_finishes, steals, openings, opening_points, best_opening)
    SELECT id, mode, mode, false, 10, 5, 0, 1, 3, '{"normal": 9, "sneaky": 1}', 2, 4, 20, 1700, 99
    FROM (
        SELECT id, 'erbil' FROM crowd WHERE id != %(regular)s
        UNION ALL SELECT %(regular)s, unnest(%(modes)s::text[])
    ) AS played (id, mode)
    """,
    """
    INSERT INTO stats_partnership (player_id, partner_id, played, wins)
    SELECT id, %(regular)s + (n # 1), 5, wins FROM crowd WHERE n # 1 < %(players)s
    UNION ALL
    SELECT %(regular)s, id, 380, 100 + n FROM crowd WHERE n BETWEEN 2 AND 50 AND n %% 4 = 1
    """,
    """
    INSERT INTO stats_award (player_id, key)
    SELECT id, 'first-match' FROM crowd WHERE id != %(regular)s
    UNION ALL SELECT %(regular)s, unnest(%(awards)s::text[])
    """,
]
# Everyone has a visit, a session and a friend. One in ten has talked, been told something, and had
# a case and a mute; one in a thousand has an open case and a running mute, and has appealed.
COMPANY = [
    """
    INSERT INTO accounts_visit (player_id, address, device, seen_at)
    SELECT id, host('198.18.0.0'::inet + n / 8), md5(n::text), now() - n * interval '1 s' FROM crowd
    """,
    """
    INSERT INTO django_session (session_key, session_data, expire_date)
    SELECT md5(n::text), '', now() + interval '1 year' FROM crowd
    """,
    """
    INSERT INTO social_friendship (asker_id, asked_id, accepted, since)
    SELECT id - 1, id, true, now() FROM crowd WHERE n %% 2 = 1
    """,
    """
    INSERT INTO chat_message (channel, player_id, text, phrase, to_all, at)
    SELECT 'table:c' || lpad((n / 4)::text, 9, '0'), id, 'Well played', '', false, now()
    FROM crowd WHERE n %% 10 = 0
    """,
    """
    INSERT INTO social_notice (player_id, kind, who_id, details, url, go, read, sent_at, expires_at)
    SELECT id, 'social.accepted', id + 1, '{}', '', false, true, now(), now() + interval '30 days'
    FROM crowd WHERE n %% 10 = 2
    """,
    """
    INSERT INTO moderation_case (subject_id, kind, others, tables, parties, report_count, template,
        evidence, opened_at, outcome, closed_at)
    SELECT id, 'reports', '{}', '{}', ARRAY[id], 1, '', '{}', now() - n * interval '1 s',
        CASE WHEN n %% 1000 = 995 THEN '' ELSE 'upheld' END,
        CASE WHEN n %% 1000 != 995 THEN now() - n * interval '1 s' END
    FROM crowd WHERE n %% 10 = 5
    """,
    """
    INSERT INTO moderation_report (case_id, reporter_id, reason, text, channel, at)
    SELECT id, subject_id - 1, 'abuse', 'Rude', '', opened_at FROM moderation_case
    """,
    """
    INSERT INTO moderation_sanction (player_id, kind, reason, given_at, over_at, lifted, case_id)
    SELECT subject_id, 'mute', 'Rude', opened_at, closed_at, closed_at IS NOT NULL, id
    FROM moderation_case
    """,
    """
    INSERT INTO moderation_appeal (sanction_id, text, at, answer)
    SELECT id, 'Sorry', given_at, '' FROM moderation_sanction WHERE over_at IS NULL
    """,
    """
    INSERT INTO accounts_auditentry (subject_id, action, target, reason, details)
    SELECT player_id, 'sanction.mute', 'sanction:' || id, 'Rude', '{}' FROM moderation_sanction
    """,
    """
    INSERT INTO moderation_sample
        (at, online, tables, open_reports, seated, waited, ended, abandoned)
    SELECT date_trunc('minute', now()) - n * interval '1 minute', 9000 + n %% 1440, 2000, 1000, 200,
        2000, 50, 2
    FROM generate_series(1, 30 * 24 * 60) AS n
    """,
]
COPIES = """
    SELECT min(id), count(*) FROM tables_table WHERE octet_length(record) > 0 GROUP BY md5(record)
"""


def fill(players):
    from django.db import connection, transaction

    from accounts.models import Player
    from games.rules import RULES
    from games.stats import counting
    from games.stats.achievements import ACHIEVEMENTS
    from matchmaking import books
    from tests.games.stats.matches import played

    crowd.fill(players)
    sample = played(["regular"] * 4, "ranked", "erbil")
    counting.catch_up()
    given = {
        "players": players,
        "sample": sample.pk,
        "totals": json.dumps(sample.result.totals),
        "winners": json.dumps(sample.result.winners),
        "recorded": players * MOVES_A_PLAYER // _moves(sample.pk) + 1,
        "regular": Player.objects.get(name=REGULAR).pk,
        "matches": REGULARS_MATCHES,
        "modes": list(RULES),
        "awards": list(ACHIEVEMENTS),
    }
    stats = [f"stats_{each}" for each in ("line", "tally", "partnership", "award")]
    with crowd.loading() as run:
        run(RECORDS, given)
    with crowd.loading("tables_seat", "tables_result", *stats) as run:
        run(MATCHES, given)
    with crowd.loading("accounts_visit", "django_session", "social_friendship") as run:
        run(COMPANY, given)
    everyone = Player.objects.order_by("id")
    with transaction.atomic():
        books.save(books.replay([each.pk for each in everyone[:60]]).values())
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


@contextmanager
def playing():
    """Live tables for the block. One that was kept from run to run would expire."""
    from accounts.models import Player
    from games.tables import seating

    count = Player.objects.count() // PLAYERS_A_LIVE_TABLE
    seated = list(Player.objects.order_by("id")[100 : 100 + 4 * count])

    def clear():
        remove(set(seating.in_play().filter(seats__player__in=seated).values_list("pk", flat=True)))

    clear()
    # With no clock, so that they stay as they are.
    terms = {"mode": "quick", "rules": "quick", "clock": {}, "gather_ms": 0}
    seating.start_all([seating.lay(players=four, **terms) for four in batched(seated, 4)])
    try:
        yield
    finally:
        clear()


def remove(table_ids):
    """With no foreign key checked, as each table's twin would be looked for among them all."""
    from games.tables.models import LogEntry, Table

    with crowd.loading():
        LogEntry.objects.filter(table_id__in=table_ids).delete()
        Table.objects.filter(pk__in=table_ids).delete()


def counts():
    from django.db import connection

    from accounts.models import Player
    from games.tables import seating
    from games.tables.models import Result, Seat
    from matchmaking.models import LedgerEntry

    with connection.cursor() as cursor:
        cursor.execute(COPIES)
        copies = dict(cursor.fetchall())
        cursor.execute("SELECT pg_database_size(current_database())")
        size = cursor.fetchone()[0]
    return {
        "players": Player.objects.count(),
        "moves": sum(_moves(table) * count for table, count in copies.items()),
        "records": sum(copies.values()),
        "results": Result.objects.count(),
        "seats": Seat.objects.count(),
        "ledger_rows": LedgerEntry.objects.count(),
        "live_tables": seating.in_play().count(),
        "mib": size >> 20,
    }


def _moves(table_id):
    from games.tables import log

    return sum(entry.seat is not None for entry in log.whole(table_id))
