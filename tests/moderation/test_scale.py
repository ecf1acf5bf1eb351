"""The desk on a big site. `pytest -n0 -s -m slow` on this file also prints each page's time."""

import re
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from moderation.desk import lists
from tests.moderation.desk import browsing
from tests.moderation.test_desk import every_address, furnish

# A million players; 100,000 each of tables, cases, sanctions and audit entries.
FILL = """
INSERT INTO accounts_player (password, name, key, is_guest)
    SELECT '!', 'p' || n, 'p' || n, false FROM generate_series(1, 1000000) n;
CREATE TEMP TABLE picked AS SELECT id FROM accounts_player WHERE key ~ '^p.*0$';
INSERT INTO tables_table (id, mode, settings, secret, commitment, began_ms, live, record)
    SELECT id, 'quick', '{"rules": "quick"}', '', '', id, false, '' FROM picked;
INSERT INTO tables_seat (table_id, number, player_id, bot, live)
    SELECT id, 0, id, '', false FROM picked;
INSERT INTO tables_result (table_id, ended_at, totals, winners, sides, "left", abandoned)
    SELECT id, now() - id * interval '1s', '[1, 0]', '[0]', '[0]', '[]', false FROM picked;
INSERT INTO moderation_case (subject_id, kind, others, tables, parties, report_count, template,
        evidence, opened_at, outcome, closed_at)
    SELECT id, 'reports', '{}', '{}', ARRAY[id], 1, '', '{}', now(), 'upheld',
        now() - id * interval '1s' FROM picked;
INSERT INTO moderation_sanction (player_id, kind, reason, given_at, ends_at, over_at, lifted)
    SELECT id, 'mute', 'Rude', now(), now(), now(), false FROM picked;
INSERT INTO accounts_auditentry (subject_id, action, target, reason, details)
    SELECT id, 'sanction.mute', 'sanction:' || id, 'Rude', '{}' FROM picked;
ANALYZE;
"""
READ = re.compile(r"(?:actual [^)]*rows=|Rows Removed by Filter: )(\d+)")
MOST_ROWS_READ = 2000


@pytest.mark.slow
def test_no_page_reads_a_big_table_through(moderator):
    with connection.cursor() as cursor:
        made = furnish(moderator)
        cursor.execute(FILL)
        queries = ["q=p123450", "q=p", "q=nobody"]
        addresses = [each for each in every_address(made.ids) if each.startswith("/desk")] + [
            f"/desk/{listing.name}?{query}"
            for listing in lists.LISTINGS
            for query in (*queries, *(f"show={tab}" for tab in listing.tabs))
        ]
        client, wasteful = browsing(moderator), []
        for address in addresses:
            with CaptureQueriesContext(connection) as asked:
                if client.get(address).status_code == 405:
                    continue
            for sql in [query["sql"] for query in asked if query["sql"].startswith("SELECT")]:
                cursor.execute(f"EXPLAIN ANALYZE {sql}")
                plan = "\n".join(row[0] for row in cursor.fetchall())
                if max(map(int, READ.findall(plan))) > MOST_ROWS_READ:
                    wasteful.append(f"{address}\n{plan}")
            print(f"{min(_seconds(client, address) for _ in range(5)) * 1000:5.0f} ms {address}")
    assert not wasteful, "\n\n".join(wasteful)


def _seconds(client, address):
    began = time.perf_counter()
    client.get(address)
    return time.perf_counter() - began
