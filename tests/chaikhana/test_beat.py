from collections import Counter
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import redis
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from chaikhana import beat, rota, tasks
from chaikhana.celery import app
from fairplay.models import Scoring
from fairplay.tasks import score
from games.stats.tasks import count
from games.tables.models import Unread
from matchmaking.tasks import pair, rate
from tests.games.stats.matches import finished
from tests.matchmaking import matches
from tests.tournaments import events
from tournaments.models import Event, Match
from tournaments.tasks import advance

pytestmark = pytest.mark.django_db


@pytest.fixture
def sent(monkeypatch):
    """Each task's name and queue."""
    found = []
    monkeypatch.setattr(app, "send_task", lambda name, queue, expires: found.append((name, queue)))
    tasks._rota.cache_clear()
    return found


def with_work():
    return tasks.with_work(list(settings.WORK_FOR))


def test_each_task_is_sent_at_its_own_rate_and_in_step_with_the_tick(monkeypatch, sent):
    scheduler, now, wakings = beat.Scheduler(app), 0.0, 0
    monkeypatch.setattr(rota, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(redis.Redis, "llen", lambda *_: 0)
    monkeypatch.setattr(tasks, "with_work", list)
    monkeypatch.setattr(tasks, "sweep", lambda: None)
    while now < 600:
        tasks.tick()
        now += scheduler.tick() + 0.001
        wakings += 1
    rates = {(name, queue): 600 / period for name, (period, queue) in settings.PERIODIC.items()}
    assert Counter(sent) == rates
    assert wakings == rates[tasks.tick.name, settings.CLOCKS]


def test_the_tick_sends_only_the_tasks_that_have_work(sent):
    matches.queued(1)
    tasks.tick()
    assert sent == [(pair.name, settings.CLOCKS)]


def test_nothing_is_sent_to_a_full_queue(sent):
    finished(events.many_players(4))
    with redis.Redis.from_url(settings.REDIS_URL) as valkey:
        valkey.rpush(settings.CHORES, *["waiting"] * rota.MOST_WAITING)
        try:
            tasks.tick()
        finally:
            valkey.delete(settings.CHORES)
    assert sent == [(score.name, settings.BOTS)]


@pytest.mark.parametrize("failing", ["sweep", "with_work"])
def test_sweeping_and_sending_do_not_depend_on_each_other(monkeypatch, failing):
    parts = {"sweep": Mock(), "with_work": Mock(return_value=[])}
    parts[failing].side_effect = DatabaseError
    for name, part in parts.items():
        monkeypatch.setattr(tasks, name, part)
    with pytest.raises(DatabaseError):
        tasks.tick()
    assert all(part.called for part in parts.values())


def test_a_ranked_result_is_work_until_each_reader_has_had_it():
    table = matches.ended(events.many_players(4))
    assert with_work() == [rate.name, count.name, score.name]
    rate()
    count()
    assert with_work() == [score.name]
    Unread.objects.all().delete()
    assert with_work() == []
    Scoring.objects.create(table_id=table.pk)
    assert with_work() == [score.name]


@pytest.mark.parametrize(("model", "field"), [(Event, "due_at"), (Match, "peek_at")])
def test_an_event_is_work_once_it_or_a_score_is_due(model, field):
    events.started(2)
    soon = timezone.now() + timedelta(minutes=1)
    Event.objects.update(due_at=soon)
    Match.objects.update(peek_at=soon)
    assert with_work() == []
    model.objects.update(**{field: timezone.now()})
    assert with_work() == [advance.name]
