"""Finished matches: serving the record, and storing it in place of the log."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.record import Record, write
from games.engine.refusal import BadInput
from games.rules import find
from games.tables import log
from games.tables.models import LogEntry, Table

# Long enough for any insert that saw the table as live to have finished.
COMPACT_AFTER = timedelta(minutes=1)
# Brackets and ratings share the worker, and wait meanwhile.
COMPACT_AT_ONCE = 100

logger = logging.getLogger(__name__)


def record_of(table: Table) -> Record:
    if table.record and (stored := log.unpack(table.record)).shuffles is not None:
        return stored
    return write(find, table.settings, bytes(table.secret), log.whole(table.id))


def compact() -> None:
    ended = Table.objects.filter(
        live=False, record=None, result__ended_at__lt=timezone.now() - COMPACT_AFTER
    )
    for table in ended[:COMPACT_AT_ONCE]:
        try:
            stored = log.pack(record_of(table))
        except BadInput:
            logger.exception("Table %s does not replay, so it keeps its log.", table.id)
            continue
        with transaction.atomic():
            Table.objects.filter(id=table.id).update(record=stored)
            LogEntry.objects.filter(table_id=table.id).delete()
