"""Places, trophies and who has won which prize."""

from collections.abc import Mapping

from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from accounts.api import Problem
from tournaments.models import Entry, Event, Status
from tournaments.telling import tell


def award(event: Event, places: Mapping[int, int]) -> None:
    """From each seed's place. It replaces any earlier award, but never takes a prize back."""
    seeded = event.entries.filter(seed__in=places).values_list("pk", "seed")
    event.entries.exclude(place=None).update(place=None)
    Entry.objects.bulk_create(
        [
            Entry(pk=entry, event=event, status=Status.IN, place=places[seed or 0])
            for entry, seed in seeded
        ],
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["place"],
    )
    # A side that was never called to a table has only its check-in to show that it was there.
    sat = event.members.filter(came=True).values("entry")
    present = event.members.filter(Q(came=True) | Q(checked_in=True) & ~Q(entry__in=sat))
    event.members.exclude(place=None).update(place=None)
    present.update(place=Subquery(Entry.objects.filter(pk=OuterRef("entry")).values("place")))

    winners = dict(event.members.exclude(place=None).values_list("place", "entry"))
    changed = [each for each in event.prizes.all() if each.winner_id != winners.get(each.place)]
    if any(prize.handed_at for prize in changed):
        message = _("That would take back a prize that has been handed over.")
        raise Problem(409, "handed_over", message)
    event.prizes.filter(pk__in=[prize.pk for prize in changed]).update(winner=None)
    for prize in changed:
        prize.winner_id = winners.get(prize.place)
        prize.save(update_fields=["winner"])
        tell(event, event.members.filter(place=prize.place), "prize", prize=str(prize))
