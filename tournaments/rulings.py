"""What an organiser does to a side or a match. Each is one transaction, with its audit entry."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import audit
from accounts.api import Problem
from accounts.models import Player
from tournaments import attendance, awards, bracket, eligibility, roster
from tournaments.formats.bouts import Key
from tournaments.locking import own_event, ruling, too_late
from tournaments.models import RUNNING, Event, How, Match, Member, Stage, Status
from tournaments.telling import tell


def disqualify(event_id: str, organiser: Player, *, player: str, reason: str) -> None:
    """The whole side of that player. After the end too: those behind it move up."""
    with ruling(event_id, organiser) as event:
        member = _member(event, player)
        entry = member.entry
        if event.stage == Stage.CANCELLED:
            raise too_late()
        if entry.status == Status.DISQUALIFIED:
            return
        entry.members.filter(accepted=False).delete()
        bracket.drop(event, entry, Status.DISQUALIFIED)
        if event.is_ahead:
            roster.settle(event)
        elif entry.seed:
            bracket.redraw(event)
        audit.record(
            organiser,
            "event.disqualify",
            reason=reason,
            subject=member.player,
            target=event.topic,
            entry=entry.pk,
        )


def replace(event_id: str, organiser: Player, *, player: str, substitute: str, reason: str) -> None:
    """From the side's next table on. It keeps its seed and its results."""
    with ruling(event_id, organiser) as event:
        member, newcomer = _member(event, player), eligibility.named(substitute)
        if event.stage not in RUNNING or member.entry.status == Status.DISQUALIFIED:
            raise too_late()
        if newcomer == organiser:
            raise own_event()
        eligibility.check(event, newcomer)
        roster.remove(event, event.members.filter(player=newcomer))
        seat, replaced = event.members.filter(pk=member.pk), member.player
        tell(event, seat, "replaced")
        seat.update(player=newcomer, came=False, checked_in=event.is_checking_in)
        tell(event, seat, "substitute")
        if event.is_ahead:
            roster.settle(event)
        audit.record(
            organiser,
            "event.replace",
            reason=reason,
            subject=replaced,
            target=event.topic,
            entry=member.entry_id,
            substitute=newcomer.pk,
        )


def correct(
    event_id: str,
    organiser: Player,
    *,
    match: Key,
    winner: int,
    reason: str,
    score: Sequence[int] | None = None,
    roll_back: bool = False,
) -> None:
    """Give a match to the seed `winner`, and let back in any side that forfeited it."""
    with ruling(event_id, organiser) as event:
        row = event.matches.filter(**match._asdict()).first()
        if event.stage not in (Stage.LIVE, Stage.FINISHED):
            raise too_late()
        if row is None or len(row.seeds) < 2:
            raise Problem(409, "no_match", _("That match does not have its two sides."))
        if winner not in row.seeds:
            raise Problem(400, "invalid", _("The winner must be one of the match's two sides."))
        was = {"winner": row.winner, "score": row.score, "how": row.how}
        overturned = row.winner is not None and (row.winner != winner or bool(row.dropped))
        undone = _undo_dependents(event, match, roll_back) if overturned else []
        _reinstate(event, row.dropped)
        if winner in bracket.out_of(event):
            raise Problem(409, "side_out", _("That side is out of the event."))
        attendance.stop(row)
        if score or row.winner != winner:
            row.score, row.margin = score, abs(score[0] - score[1]) if score else 0
        row.winner, row.how, row.dropped, row.called_at = winner, How.RULING, [], None
        row.save()
        tell(event, event.members.filter(entry__seed__in=row.seeds), "corrected")
        _carry_on(event)
        facts: dict[str, Any] = {
            "match": str(match),
            "winner": winner,
            "score": score,
            "was": was,
            "undone": undone,
        }
        audit.record(organiser, "event.correct", reason=reason, target=event.topic, **facts)


def _undo_dependents(event: Event, key: Key, roll_back: bool) -> list[str]:
    """Returns those that had begun or been decided, which `redraw` will set up afresh."""
    keys = event.scheme.dependents(key, bracket.load(event))
    later = [match for match in event.matches.all() if match.key in keys]
    begun = [match for match in later if match.table_id or match.dropped or match.how == How.RULING]
    if begun and not roll_back:
        message = ngettext(
            "%(count)d later match depends on this result, and would have to be played again.",
            "%(count)d later matches depend on this result, and would have to be played again.",
            len(begun),
        )
        raise Problem(409, "has_dependents", message % {"count": len(begun)})
    for match in begun:
        attendance.stop(match)
        _reinstate(event, match.dropped)
    affected = [seed for match in begun for seed in match.seeds]
    tell(event, event.members.filter(entry__seed__in=affected), "corrected")
    Match.objects.filter(pk__in=[match.pk for match in later]).delete()
    return [str(match) for match in begun]


def _reinstate(event: Event, seeds: list[int]) -> None:
    forfeited = event.entries.filter(seed__in=seeds, status__in=[Status.ABSENT, Status.LEFT])
    forfeited.update(status=Status.IN)


def _carry_on(event: Event) -> None:
    """A finished event with matches to play again is live once more, and has no winners."""
    bouts = event.scheme.draw(bracket.load(event), bracket.out_of(event))
    if event.stage == Stage.FINISHED and any(bout.winner is None for bout in bouts.values()):
        event.stage, event.due_at = Stage.LIVE, event.starts_at
        event.save()
        awards.award(event, {})
    bracket.redraw(event)


def _member(event: Event, name: str) -> Member:
    player = eligibility.named(name)
    if member := event.members.filter(player=player, accepted=True).first():
        return member
    message = _("%(name)s has not entered this event.") % {"name": player.name}
    raise Problem(409, "not_entered", message)
