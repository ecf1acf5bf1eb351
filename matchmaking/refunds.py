"""A quit before the deal calls a ranked table off. The other three get their places back."""

from contextlib import suppress

from django.urls import reverse
from django.utils import timezone

from accounts.api import Problem
from games.tables import log
from games.tables.models import Seat
from matchmaking import duos, queues
from matchmaking.models import Ticket, Unrated
from matchmaking.modes import RANKED
from social import notices

NOTICE = "matchmaking.called_off"
MOST_AT_ONCE = 25


def catch_up() -> None:
    aborted = Unrated.objects.filter(table__result__aborted=True)
    for unrated in aborted[:MOST_AT_ONCE]:
        # Deleting it is the claim, so a worker that dies next loses only three places in a queue.
        if Unrated.objects.filter(pk=unrated.pk).delete()[0] and _was_dodged(unrated):
            _requeue(unrated)


def _was_dodged(unrated: Unrated) -> bool:
    """A moderator's abort has no seat."""
    entries = log.read({unrated.pk: 0}).get(unrated.pk, [])
    return any(entry.text == "abort" and entry.seat is not None for entry in entries)


def _requeue(unrated: Unrated) -> None:
    """Whoever has since sat down, or chosen another queue, is left there."""
    seats = Seat.objects.filter(table=unrated.pk, left_ms=None).select_related("player")
    stayed = {seat.number: seat.player for seat in seats if seat.player}
    for number, player in stayed.items():
        if queues.fresh().filter(player=player).exists():
            continue
        partner = stayed.get(number ^ 2) if number % 2 in unrated.duos else None
        with suppress(Problem):
            queues.join(player, RANKED, partner)
            url = duos.address(partner.name) if partner else reverse("play", args=[RANKED.key])
            until = timezone.now() + queues.LIFE
            notices.send([player.pk], NOTICE, url=url, go=True, expires_at=until)
    for number, joined_at in enumerate(unrated.joined_at):
        if number in stayed:
            Ticket.objects.filter(player=stayed[number], mode=RANKED.key).update(
                joined_at=joined_at
            )
