from collections import Counter
from types import SimpleNamespace

from django.conf import settings

from chaikhana import beat
from chaikhana.celery import app


def test_each_task_is_sent_at_its_own_rate_and_in_step_with_the_sweep(monkeypatch):
    scheduler, sent, now, wakings = beat.Scheduler(app), Counter(), 0.0, 0
    monkeypatch.setattr(beat, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry: sent.update([entry.task]))
    while now < 600:
        now += scheduler.tick() + 0.001
        wakings += 1
    schedule = settings.CELERY_BEAT_SCHEDULE
    assert sent == {task: 600 / each["schedule"] for task, each in schedule.items()}
    assert wakings == sent["games.tables.tasks.sweep"]
