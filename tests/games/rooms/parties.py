"""People in a room, through the API."""

from django.db.models import F

from accounts.models import Player
from games.rooms.models import Occupant, Room
from games.tables.models import Result
from tests.accounts.callers import call


def guest():
    return Player.objects.create_guest()


class Party:
    def __init__(self, people=1, rules="erbil", seats=4, host=None, **terms):
        self.host = host or guest()
        answer = call("POST", "rooms", self.host, rules=rules, seats=seats, **terms)
        assert answer.status_code == 201, answer.json()
        self.code, self.url = answer.json()["code"], answer.json()["url"]
        self.people = [self.host, *(guest() for _ in range(people - 1))]
        for player in self.people[1:]:
            assert self.post("join", player).status_code == 200

    def post(self, verb, caller=None, **body):
        return call("POST", f"rooms/{self.code}/{verb}", caller or self.host, **body)

    def start(self, **body):
        answer = self.post("start", **body)
        assert answer.status_code == 200, answer.json()
        return Room.objects.get(code=self.code, table=answer.json()["table"]).table

    def state(self):
        """As an onlooker, whose look keeps nobody present."""
        return call("GET", f"rooms/{self.code}", guest()).json()

    def seated(self):
        """By seat: a player, a bot's level or None."""
        room = Room.objects.get(code=self.code)
        taken = {each.seat: each.player or each.bot for each in room.occupants.all()}
        assert set(taken) <= set(range(room.seats))
        return [taken.get(seat) for seat in range(room.seats)]

    def hosted_by(self):
        return Occupant.objects.get(room=self.code, hosting=True).player

    def id_at(self, seat):
        return Occupant.objects.get(room=self.code, seat=seat).pk


def time_passes(span, staying=()):
    Room.objects.update(opened_at=F("opened_at") - span)
    Result.objects.update(ended_at=F("ended_at") - span)
    Occupant.objects.exclude(player__in=staying).update(seen_at=F("seen_at") - span)
