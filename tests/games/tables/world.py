"""Tables under the sweep, with time in the test's hands."""

from django.db import connection

from accounts.models import Player
from games.tables import clocks, log, models, pulse, services
from games.tables.messages import MoveCommand
from games.tables.seating import start_table
from tests.games.tables.positions import POSITION


class World:
    def __init__(self, monkeypatch):
        self.now = 1_800_000_000_000
        monkeypatch.setattr(models, "time", self)
        self.pulse(interrupted=True)

    def time_ns(self):
        return self.now * 1_000_000

    def pulse(self, interrupted=False, node=1):
        with connection.cursor() as cursor:
            cursor.execute(pulse.BEAT, {"node": node, "now": self.now, "interrupted": interrupted})

    def wait(self, ms, web=True):
        for step in [1000] * (ms // 1000) + [ms % 1000]:
            self.now += step
            if web:
                self.pulse()
            for _ in range(2):
                clocks.think(clocks.sweep())

    def start(self, people=4, position=POSITION, **settings):
        players = [Player.objects.create_guest() for _ in range(people)]
        players += ["regular"] * (4 - people)
        table = start_table(
            mode="quick", rules="quick", players=players, position=position, **settings
        )
        self.table = table.id
        self.wait(2000)

    def view(self, seat=0):
        with services.opened(self.table) as replica:
            return replica.view(seat)

    def move(self, move, seat=0):
        command = MoveCommand(self.view(seat)["seq"], move)
        services.submit(self.table, lambda replica: replica.entry_for(seat, command))

    def log(self):
        return [(entry.actor, entry.text) for entry in log.read({self.table: 0})[self.table][1:]]
