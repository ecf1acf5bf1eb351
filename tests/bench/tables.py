"""Live tables for the load generators."""

from itertools import count

from django import conf
from django.contrib import auth
from django.db import transaction

_numbers = count()


def as_program(player):
    from accounts import tokens

    return {"Authorization": f"Bearer {tokens.issue(player)}"}


def as_browser(player):
    from accounts.sessions import SessionStore

    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return {"Cookie": f"{conf.settings.SESSION_COOKIE_NAME}={session.session_key}"}


def start_tables(sizes, sign_in, **settings):
    """One for each number of people; experts have the other seats."""
    from accounts.models import Player
    from games.tables.seating import lay, start_all

    names = [[f"Player {next(_numbers)}" for _ in range(size)] for size in sizes]
    parties = [[Player(name=name, key=name) for name in party] for party in names]
    with transaction.atomic():
        Player.objects.bulk_create(player for party in parties for player in party)
        keys = [list(map(sign_in, party)) for party in parties]
        seated = [[*party, *["expert"] * (4 - len(party))] for party in parties]
        laid = [lay(mode="quick", rules="quick", players=each, **settings) for each in seated]
        tables = start_all(laid)
    return [
        {"id": table.id, "people": [player.pk for player in party], "headers": own}
        for table, party, own in zip(tables, parties, keys, strict=True)
    ]
