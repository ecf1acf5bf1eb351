"""A sanction's one appeal."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import audit
from accounts.api import Problem
from accounts.models import Player, Role
from accounts.staff import acts_as
from moderation import guards, sanctions
from moderation.models import Appeal, Sanction


@transaction.atomic
def lodge(player: Player, sanction_id: int, text: str) -> Sanction:
    sanction = get_object_or_404(guards.locked(player.pk).sanctions, pk=sanction_id)
    if Appeal.objects.filter(sanction=sanction).exists():
        raise Problem(409, "appealed", _("A sanction can be appealed only once."))
    if sanction.lifted:
        raise Problem(409, "over", _("This sanction is already over."))
    Appeal.objects.create(sanction=sanction, text=text)
    return sanction


@transaction.atomic
def decide(actor: Player, sanction_id: int, granted: bool, answer: str) -> Sanction:
    sanction = sanctions.judged(actor, sanction_id)
    appeal = get_object_or_404(Appeal, sanction=sanction)
    if appeal.granted is not None:
        raise Problem(409, "closed", _("This appeal has been decided."))
    check_judge(actor, sanction)
    appeal.granted, appeal.answer, appeal.decided_by = granted, answer, actor
    appeal.save()
    if granted:
        sanctions.withdraw(sanction)
    action = "appeal.grant" if granted else "appeal.refuse"
    audit.record(actor, action, reason=answer, subject=sanction.player, target=str(sanction))
    sanctions.tell(sanction, "appealed", granted=granted)
    return sanction


def check_judge(actor: Player, sanction: Sanction) -> None:
    """Whoever gave a sanction hears its appeal only when nobody else can."""
    if sanction.given_by_id == actor.pk and any(
        acts_as(other, Role.MODERATOR)
        and not guards.objection(sanctions.check_judge, other, sanction)
        for other in Player.objects.exclude(roles=[]).exclude(pk=actor.pk)
    ):
        message = _("You gave this sanction, so another moderator must hear its appeal.")
        raise Problem(403, "own_case", message)
