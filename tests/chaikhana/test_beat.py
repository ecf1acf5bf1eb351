from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
import redis
from django.conf import settings
from django.utils import timezone

from chaikhana import beat, tasks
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
    """Each task's name, arguments and queue."""
    found = []
    monkeypatch.setattr(
        app, "send_task", lambda name, args=(), **given: found.append((name, args, given["queue"]))
    )
    return found


def with_work():
    return tasks.with_work(list(settings.WORK_FOR))


def test_each_task_is_asked_for_at_its_own_rate_and_in_step_with_the_tick(monkeypatch, sent):
    scheduler, now, wakings = beat.Scheduler(app), 0.0, 0
    monkeypatch.setattr(beat, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(scheduler._valkey, "llen", lambda queue: 0)
    while now < 600:
        now += scheduler.tick() + 0.001
        wakings += 1
    direct = Counter(name for name, _, _ in sent)
    by_tick = Counter(name for _, args, _ in sent for due in args for name in due)
    schedule = settings.CELERY_BEAT_SCHEDULE
    assert direct + by_tick == {task: 600 / each["schedule"] for task, each in schedule.items()}
    assert by_tick.keys() == settings.WORK_FOR.keys()
    assert wakings == direct[settings.TICK]


def test_nothing_is_asked_of_a_worker_whose_queue_is_full(sent):
    with redis.Redis.from_url(settings.REDIS_URL) as valkey:
        valkey.rpush(settings.CHORES, *["waiting"] * beat.MOST_WAITING)
        try:
            beat.Scheduler(app).tick()
        finally:
            valkey.delete(settings.CHORES)
    assert sent == [(settings.TICK, [[pair.name, score.name]], settings.CLOCKS)]


def test_the_tick_sends_only_the_due_tasks_that_have_work_to_their_own_queues(sent):
    tasks.tick(list(settings.WORK_FOR))
    assert sent == []
    matches.queued(1)
    finished(events.many_players(4))
    tasks.tick([pair.name, advance.name, count.name])
    assert sent == [(pair.name, (), settings.CLOCKS), (count.name, (), settings.CHORES)]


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
