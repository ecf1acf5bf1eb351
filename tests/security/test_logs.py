"""The log holds no hand, secret, token or mailed key."""

import inspect
import io
import logging

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from accounts import credentials, tokens
from chaikhana import logs
from chaikhana.celery import app
from games.tables import log, records, tasks
from games.tables.models import Table
from games.tables.seating import start_table
from tests.accounts.callers import call, new_players

HAND = "R1 R2 R3 K11"
pytestmark = pytest.mark.django_db


@pytest.fixture(params=["lines", "json"])
def logged(request, monkeypatch):
    """What the real handler writes, in each of its formats."""
    monkeypatch.setenv("CHAIKHANA_LOG", request.param)
    handler, written = logging.getHandlerByName("stderr"), io.StringIO()
    monkeypatch.setattr(handler, "stream", written)
    monkeypatch.setattr(handler, "formatter", logs.formatter())
    return written.getvalue


def failing(*_, **__):
    try:
        {}[HAND]
    except KeyError as error:
        raise ValueError(f"cannot play {HAND}") from error


def test_a_request_is_logged_by_its_route(logged):
    path = credentials.reset_path(new_players(1)[0])
    for address in (path, "/confirm/a-mailed-kéy", "/r/ABC123"):
        assert Client(enforce_csrf_checks=True).post(address).status_code == 403
    assert "/confirm/<str:key>" in logged()
    for key in (path.rpartition(".")[2], "a-mailed", "ABC123"):
        assert key not in logged()


def test_a_bug_is_logged_by_its_kind_and_place(logged, monkeypatch):
    (player,) = new_players(1)
    table = start_table(mode="quick", rules="quick", players=[player, *["beginner"] * 3])
    token = tokens.issue(player)
    monkeypatch.setattr(log, "read", failing)
    with pytest.raises(ValueError, match=HAND):
        call("POST", f"tables/{table.pk}/moves", token, seq=0, move="discard K11")
    for told in ("KeyError", "ValueError", "in failing", "tables/<slug:table_id>/moves"):
        assert told in logged()
    for hidden in ("K11", token, table.pk):
        assert hidden not in logged()


def test_a_row_that_the_database_refuses_is_not_quoted(logged):
    table = start_table(mode="quick", rules="quick", players=["beginner"] * 4)
    with pytest.raises(IntegrityError) as refused, transaction.atomic():
        Table.objects.filter(pk=table.pk).update(mode=None)
    secret = bytes(table.secret).hex()[:16]
    assert secret in str(refused.value)
    logging.getLogger(__name__).error("It failed: %s", refused.value, exc_info=refused.value)
    logging.getLogger("asyncio").error(
        f"Never retrieved: {refused.value!r}", exc_info=refused.value
    )
    assert "NotNullViolation" in logged()
    assert secret not in logged()


def test_a_task_that_fails_quotes_nothing_and_tasks_carry_only_ids(logged, monkeypatch):
    monkeypatch.setattr(records, "compact", failing)
    assert tasks.compact.apply().failed()
    assert "games.tables.tasks.compact" in logged()
    assert "in failing" in logged()
    assert "K11" not in logged()

    app.loader.import_default_modules()
    ours = [task for name, task in app.tasks.items() if not name.startswith("celery.")]
    taken = {name for task in ours for name in inspect.signature(task.run).parameters}
    assert taken == {"table_ids", "more"}
