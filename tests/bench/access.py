"""What guarding access costs: checking 20,000 sockets, and the middleware on each call.

uv run python -m tests.bench.access
"""

import os
import secrets
import time
from datetime import timedelta
from itertools import batched
from urllib.parse import quote

import dj_database_url
import django
from django.conf import settings
from django.core.management import call_command
from django.test import Client, override_settings
from django.utils import timezone

from tests.bench.running import bare_postgres, cpu_seconds
from tests.support.services import point_at

SOCKETS, CALLS, ROUNDS = 20_000, 300, 9


def check_sockets(postgres):
    """Each has a player of its own; half came with a cookie, and half with a token."""
    from django.contrib.sessions.models import Session

    from accounts.doorman import PLAYERS_A_BATCH, Pass, withdrawn
    from accounts.models import Player, Token

    keys = [secrets.token_hex(16) for _ in range(SOCKETS)]
    players = Player.objects.bulk_create(Player(name=key[:30], key=key) for key in keys)
    tomorrow = timezone.now() + timedelta(days=1)
    Token.objects.bulk_create(Token(digest=each.key, player=each) for each in players[::2])
    Session.objects.bulk_create(Session(each.key, "", tomorrow) for each in players[1::2])
    passes = [
        Pass(each.pk, "", each.key, (each.password, each.sign_outs))
        if number % 2
        else Pass(each.pk, each.key)
        for number, each in enumerate(players)
    ]
    web, database = time.process_time(), cpu_seconds(postgres)
    for batch in batched(passes, PLAYERS_A_BATCH):
        assert not withdrawn(batch)
    web, database = time.process_time() - web, cpu_seconds(postgres) - database
    print(
        f"{SOCKETS} sockets: {web:.2f} s of CPU in the web process, {database:.2f} s in PostgreSQL"
    )


def time_middleware():
    """On a call that does next to nothing, taking the quickest round of each kind."""
    without = [each for each in settings.MIDDLEWARE if each not in settings.SIGN_IN_MIDDLEWARE]

    def a_call(middleware):
        with override_settings(MIDDLEWARE=middleware, ALLOWED_HOSTS=["testserver"]):
            client, start = Client(), time.process_time()
            for _ in range(CALLS):
                assert client.get("/api/v1/account").status_code == 401
            return (time.process_time() - start) / CALLS

    rounds = [(a_call(settings.MIDDLEWARE), a_call(without)) for _ in range(ROUNDS)]
    whole, bare = (min(each) * 1e6 for each in zip(*rounds, strict=True))
    print(f"A call: {whole:.0f} µs of CPU, and {bare:.0f} µs without the sign-in middleware")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
    os.environ.setdefault("CHAIKHANA_SECRET_KEY", "only for this benchmark")
    django.setup()
    with bare_postgres() as (url, pid):
        sockets = quote(url.partition("?host=")[2], safe="")
        database = dj_database_url.parse(f"postgresql://chaikhana@{sockets}:5432/postgres")
        point_at(database, settings.REDIS_URL)
        call_command("migrate", verbosity=0)
        check_sockets(pid)
        time_middleware()
