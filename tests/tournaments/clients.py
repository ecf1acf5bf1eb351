"""A program that takes part in an event on a running server."""

from accounts import tokens
from tests.support.players import ApiPlayer


class Entrant(ApiPlayer):
    def __init__(self, url, player, event):
        super().__init__(url, tokens.issue(player))
        self.name, self.event = player.name, f"events/{event}"

    def act(self, name, /, **body):
        return self.http.post(f"{self.event}/{name}", json=body).raise_for_status().json()["you"]

    def enter_with(self, partner):
        partner.act("accept", entry=self.act("enter", partners=[partner.name])["side"]["id"])

    def sit_down(self):
        self.table = self.http.get(self.event).raise_for_status().json()["you"]["table"]
        self.post("entropy", entropy="00").raise_for_status()
