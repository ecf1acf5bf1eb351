import pytest

from accounts.api import Problem
from accounts.models import Player, Role
from matchmaking.models import LedgerEntry
from moderation import appeals, casework, house, matches, reports, sanctions
from moderation.models import Case, Sanction
from tests.accounts.callers import new_players, staff
from tests.matchmaking.matches import at_once, rated
from tests.moderation.desk import HOUR


def successes(*jobs):
    """Each job is a function and its arguments."""

    def attempt(function, *arguments):
        try:
            function(*arguments)
        except Problem:
            return False
        return True

    return sum(at_once(*(lambda job=job: attempt(*job) for job in jobs)))


@pytest.mark.django_db(transaction=True)
def test_acts_that_race_take_effect_once():
    both = first, second = staff(Role.ADMINISTRATOR), staff(Role.ADMINISTRATOR)
    moderators = staff(Role.MODERATOR), staff(Role.MODERATOR)
    players = subject, *others = new_players(4)

    assert successes(*((reports.file, by, "here", subject.name, "abuse") for by in others)) == 3
    case = Case.objects.get()
    assert case.report_count == 3
    assert successes(*((casework.claim, each, case.pk) for each in moderators)) == 1
    assert successes(*((casework.resolve, each, case.pk, "upheld") for each in both)) == 1

    mutes = [(sanctions.give, first, subject.pk, "mute", "Rude", n * HOUR) for n in (2, 9, 1)]
    assert successes(*mutes) == 3
    longest = Sanction.objects.latest("ends_at")
    assert Player.objects.get(pk=subject.pk).muted_until == longest.ends_at
    assert successes(*[(appeals.lodge, subject, longest.pk, "Sorry")] * 2) == 1

    table = rated(players)
    assert successes(*((matches.void, each, table.pk, "Fixed") for each in both)) == 1
    assert LedgerEntry.objects.filter(kind="void").count() == 4

    dismissals = [(house.set_roles, a, b.pk, [], "Go") for a, b in (both, (second, first))]
    assert successes(*dismissals) == 1
