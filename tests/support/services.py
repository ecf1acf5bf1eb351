"""Which PostgreSQL and Valkey the test process talks to."""

from contextlib import contextmanager

import dj_database_url
from django.conf import settings
from django.db import connections

from chaikhana.celery import app, broker_url

ADDRESS = ("NAME", "USER", "PASSWORD", "HOST", "PORT", "OPTIONS")


def point_at(database, redis_url):
    connections.close_all()
    # Every thread's connection shares this one dictionary.
    connections.settings["default"].update({key: database.get(key, {}) for key in ADDRESS})
    settings.REDIS_URL = redis_url
    app.conf.broker_url = broker_url(redis_url)
    app._after_fork()  # Celery's own way to forget its open connections.


@contextmanager
def pointed_at(database_url, redis_url):
    before = dict(connections.settings["default"]), settings.REDIS_URL
    point_at(dj_database_url.parse(database_url), redis_url)
    try:
        yield
    finally:
        point_at(*before)
