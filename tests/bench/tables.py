"""Live tables for the load generators."""

from itertools import count

from django.db import transaction

_numbers = count()


def start_tables(sizes, **settings):
    """One for each number of people; experts have the other seats."""
    from accounts import tokens
    from accounts.models import Player
    from games.tables.seating import lay, start_all

    names = [[f"Player {next(_numbers)}" for _ in range(size)] for size in sizes]
    parties = [[Player(name=name, key=name) for name in party] for party in names]
    with transaction.atomic():
        Player.objects.bulk_create(player for party in parties for player in party)
        keys = [list(map(tokens.issue, party)) for party in parties]
        seated = [[*party, *["expert"] * (4 - len(party))] for party in parties]
        laid = [lay(mode="quick", rules="quick", players=each, **settings) for each in seated]
        tables = start_all(laid)
    return [
        {"id": table.id, "people": [player.pk for player in party], "tokens": own}
        for table, party, own in zip(tables, parties, keys, strict=True)
    ]
