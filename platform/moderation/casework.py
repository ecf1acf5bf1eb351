"""What staff do with a case: claim it, note on it, resolve it."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.api import Problem
from accounts.models import Player, Role
from accounts.staff import acts_as
from moderation import guards
from moderation.models import Case, Note
from social import notices


@transaction.atomic
def claim(actor: Player, case_id: int) -> Case:
    case = _free(actor, case_id)
    case.claimed_by, case.claimed_at = actor, timezone.now()
    return _saved(actor, case, "claim")


@transaction.atomic
def release(actor: Player, case_id: int) -> Case:
    case = _free(actor, case_id)
    case.claimed_by = case.claimed_at = None
    return _saved(actor, case, "release")


@transaction.atomic
def note(actor: Player, case_id: int, text: str) -> Case:
    case = _locked(actor, case_id)
    Note.objects.create(case=case, author=actor, text=text)
    return _saved(actor, case, "note")


@transaction.atomic
def resolve(actor: Player, case_id: int, outcome: str, seen: int | None = None) -> Case:
    """`seen` is how many reports the moderator read, so that none is closed unread."""
    case = _free(actor, case_id)
    if seen is not None and seen != case.report_count:
        raise Problem(409, "changed", _("A new report has come in. Read it first."))
    case.outcome, case.closed_by, case.closed_at = outcome, actor, timezone.now()
    reporters = case.reports.exclude(reporter=None).values_list("reporter", flat=True).distinct()
    notices.send(
        list(reporters),
        "moderation.resolved",
        url=reverse("sanctions"),
        who=case.subject_id,
        outcome=outcome,
    )
    return _saved(actor, case, "resolve", outcome=outcome)


def check_judge(actor: Player, case: Case) -> None:
    guards.check_case(actor, case)
    guards.check_seniority(actor, case.subject)


def check_free(actor: Player, case: Case) -> None:
    """An administrator may take a case over."""
    if case.closed_at:
        raise Problem(409, "closed", _("This case is closed."))
    if case.claimant not in (None, actor) and not acts_as(actor, Role.ADMINISTRATOR):
        raise Problem(409, "claimed", _("Another moderator has claimed this case."))


def _locked(actor: Player, case_id: int) -> Case:
    guards.require(actor)
    guards.locked(get_object_or_404(Case.objects.only("subject"), pk=case_id).subject_id)
    case = get_object_or_404(Case, pk=case_id)
    check_judge(actor, case)
    return case


def _free(actor: Player, case_id: int) -> Case:
    case = _locked(actor, case_id)
    check_free(actor, case)
    return case


def _saved(actor: Player, case: Case, act: str, **details: str) -> Case:
    case.save()
    audit.record(actor, f"case.{act}", subject=case.subject, target=str(case), **details)
    return case
