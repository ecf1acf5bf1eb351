"""Programs that play in an event on a running server, by the calls in docs/tournaments.md."""

import time
from contextlib import suppress

import httpx

from accounts import tokens
from accounts.models import Role
from tests.accounts.callers import staff
from tests.support.players import ApiPlayer, bots_move
from tests.tournaments.events import PRIZES, terms

# One round, and a clock that a crowded machine does not run down.
SHORT = {"rules": "quick", "options": {"rounds": 1}, "clock": {"draw": 300, "throw": 300}}


def announce(url, **more):
    organiser = ApiPlayer(url, tokens.issue(staff(Role.ORGANISER)))
    answer = organiser.http.post("events", json=terms(**SHORT | {"prizes": PRIZES} | more))
    return answer.raise_for_status().json()["id"]


class Entrant(ApiPlayer):
    def __init__(self, url, player, event):
        super().__init__(url, tokens.issue(player))
        self.name, self.event = player.name, f"events/{event}"

    def act(self, name, **body):
        return self.http.post(f"{self.event}/{name}", json=body).raise_for_status().json()["you"]

    def enter_with(self, partner):
        partner.act("accept", entry=self.act("enter", partners=[partner.name])["side"]["id"])

    def step(self):
        """Sit down if called, and play if it is this seat's turn. Returns whether it moved."""
        if self.table is None:
            if table := self.http.get(self.event).raise_for_status().json()["you"]["table"]:
                self.http.post(f"tables/{table}/entropy", json={"entropy": "00"})
                self.table = table
            return False
        moved = False
        while (view := self.view())["turn"] == view["seat"]:
            self.move(bots_move(view), view["seq"])
            moved = True
        if view["over"]:
            self.table = None
        return moved


def play(entrants, stop):
    """Through outages too, until `stop` is set."""
    while not stop.is_set():
        moved = False
        for entrant in entrants:
            with suppress(httpx.HTTPError):
                moved |= entrant.step()
        if not moved:
            time.sleep(0.2)
