"""Two friends whose tickets name each other. The first to ask invites the other."""

from datetime import timedelta
from urllib.parse import urlencode

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from matchmaking.models import Ticket
from matchmaking.modes import RANKED, Mode
from social import friends, notices, pace

NOTICE = "matchmaking.duo"
INVITATIONS = Limit(rate=0.1, burst=20)
INVITATION_LASTS = timedelta(minutes=5)


def named(name: str) -> Player:
    if found := Player.objects.filter(key=names.fold(name)).first():
        return found
    raise _no_friend()


def check(player: Player, partner: Player, mode: Mode) -> None:
    if not mode.ranked:
        raise Problem(400, "invalid", _("partner: Duos play Ranked only."))
    if partner == player or not friends.are_friends(player.pk, partner.pk):
        raise _no_friend()
    if partner.is_guest or partner.is_program or partner.is_unranked:
        raise Problem(409, "partner_unranked", _("Your friend cannot play Ranked now."))


def meet(player: Player, partner: Player) -> bool:
    """Whether the friend is already waiting for this player. If not, they are invited."""
    now = timezone.now()
    theirs = Ticket.objects.filter(player=partner, partner=player, lapses_at__gt=now)
    if theirs.exists():
        # A duo's wait starts when it is whole.
        theirs.filter(inviting=True).update(inviting=False, joined_at=now)
        notices.withdraw(NOTICE, [player.pk], who=partner.pk)
        return True
    pace.charge(INVITATIONS, player.pk, _("Too many invitations. Try again in a minute."))
    notices.withdraw(NOTICE, [partner.pk], who=player.pk)
    notices.send(
        [partner.pk],
        NOTICE,
        url=address(player.name),
        expires_at=now + INVITATION_LASTS,
        who=player.pk,
    )
    return False


def withdraw(player: Player) -> None:
    """Take back the invitation that goes with their ticket."""
    inviting = Ticket.objects.filter(player=player, inviting=True)
    if invited := inviting.values_list("partner", flat=True).first():
        notices.withdraw(NOTICE, [invited], who=player.pk)


def address(friend: str) -> str:
    """The waiting screen that queues with this friend."""
    return f"{reverse('play', args=[RANKED.key])}?{urlencode({'with': friend})}"


def _no_friend() -> Problem:
    return Problem(403, "not_friends", _("You can queue as a duo only with a friend."))
