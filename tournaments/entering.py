"""What a player does: enter, answer an invitation, check in, withdraw."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from social import friends, pace
from tournaments import bracket, eligibility, roster
from tournaments.locking import changing, too_late
from tournaments.models import Entry, Event, Member, Stage, Status
from tournaments.telling import tell

# Each sends a notice to somebody who did not ask for it.
INVITATIONS = Limit(rate=0.1, burst=20)


def enter(event_id: str, player: Player, partners: Sequence[str] = (), name: str = "") -> None:
    """With too few partners for a side, the rest are found among the others who lack some."""
    with changing(event_id) as event:
        if not event.is_open:
            raise _shut(event)
        invited = [eligibility.named(each) for each in partners]
        check_party(event, [player, *invited])
        eligibility.check(event, player, *invited)
        if invited and friends.blocked_pairs([each.pk for each in (player, *invited)]):
            raise Problem(403, "blocked", _("These players cannot enter together."))
        if name and player.is_muted:
            raise Problem(403, "muted", _("You cannot name a team while you are muted."))
        if invited:
            pace.charge(INVITATIONS, player.pk, _("Too many invitations. Try again in a minute."))
        entry = event.entries.create(name=name if event.side_size > 1 else "")
        for each in (player, *invited):
            entry.members.create(event=event, player=each, party=entry.pk)
        asked = entry.members.exclude(player=player)
        tell(event, asked, "invited", who=player.pk, expires_at=event.closes_at)
        _join(event, entry, player)


def check_party(event: Event, players: Sequence[Player]) -> None:
    if len(players) > (most := event.side_size):
        message = ngettext(
            "A side in this event is %(most)d player.",
            "A side in this event is %(most)d players.",
            most,
        )
        raise Problem(400, "too_many", message % {"most": most})
    if len(set(players)) < len(players):
        raise Problem(400, "twice", _("A player is named twice."))


def accept(event_id: str, player: Player, entry_id: int) -> None:
    """It declines their other invitations."""
    with changing(event_id) as event:
        invitation = _invitation(event, player, entry_id)
        if invitation.accepted:
            return
        if not event.is_ahead or timezone.now() >= event.closes_at:
            raise _shut(event)
        eligibility.check(event, player)
        _join(event, invitation.entry, player)


def decline(event_id: str, player: Player, entry_id: int) -> None:
    with changing(event_id) as event:
        invitation = _invitation(event, player, entry_id)
        if invitation.accepted:
            raise Problem(409, "entered", _("You have accepted already. You can withdraw."))
        roster.remove(event, event.members.filter(pk=invitation.pk))
        roster.settle(event)


def check_in(event_id: str, player: Player) -> None:
    with changing(event_id) as event:
        member = _membership(event, player)
        if not event.is_checking_in:
            raise Problem(409, "no_check_in", _("Check-in is not open."))
        member.checked_in = True
        member.save(update_fields=["checked_in"])


def withdraw(event_id: str, player: Player) -> None:
    """Before the start a player leaves their side; after it, the whole side goes out."""
    with changing(event_id) as event:
        if not step_out(event, _membership(event, player)):
            raise too_late()


def step_out(event: Event, member: Member) -> bool:
    """False if they have nothing left to withdraw from: a beaten side keeps its place."""
    entry = member.entry
    if event.is_ahead and entry.status != Status.DISQUALIFIED:
        party = entry.members.filter(party=member.party)
        # An invitation lapses with the last of those who made it.
        others = party.filter(accepted=True).exclude(pk=member.pk)
        alone = member.accepted and not others.exists()
        roster.remove(event, party if alone else party.filter(pk=member.pk))
        roster.settle(event)
        return True
    if event.stage == Stage.LIVE and bracket.has_more(event, entry):
        bracket.drop(event, entry, Status.WITHDRAWN)
        bracket.redraw(event)
        return True
    return False


def _join(event: Event, entry: Entry, player: Player) -> None:
    entry.members.filter(player=player).update(accepted=True, checked_in=event.is_checking_in)
    roster.remove(event, event.members.filter(player=player, accepted=False))
    roster.settle(event)


def _invitation(event: Event, player: Player, entry_id: int) -> Member:
    if member := event.members.filter(player=player, entry=entry_id).first():
        return member
    raise Problem(404, "not_invited", _("That invitation no longer stands."))


def _membership(event: Event, player: Player) -> Member:
    if member := event.members.filter(player=player, accepted=True).first():
        return member
    raise Problem(409, "not_entered", _("You have not entered this event."))


def _shut(event: Event) -> Problem:
    if event.is_ahead and timezone.now() < event.opens_at:
        return Problem(409, "not_open", _("Entry has not opened yet."))
    return Problem(409, "closed", _("Entry has closed."))
