import redis
from django.conf import settings
from django.db import connection


def test_the_database_commits_to_disk(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('fsync'), current_setting('synchronous_commit')")
        assert cursor.fetchone() == ("on", "on")


def test_valkey_answers(services):
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        assert client.ping()
