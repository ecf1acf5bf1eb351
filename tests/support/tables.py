"""Tables that the queues or an event would have started."""

from django.db import transaction

from games.tables import duplicate, seating
from matchmaking import waves


@transaction.atomic
def start_paired(mode, players, duos=()):
    [table] = waves.seat(mode, [waves.Party(players, duos)])
    return table


def start_duplicate(**settings):
    return seating.start_all(duplicate.lay(**settings))
