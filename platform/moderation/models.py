from datetime import timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.tables.models import ID_LENGTH, Table

# The kind of the case that gathers the reports about a player. Detection names its own kinds.
REPORTS = "reports"
# So that a moderator who walks away does not hold a case for ever.
CLAIM_LASTS = timedelta(hours=1)


class Outcome(models.TextChoices):
    UPHELD = "upheld", _("Action taken")
    DISMISSED = "dismissed", _("No rule broken")


class Case(models.Model):
    """What there is to judge about one player."""

    subject = models.ForeignKey(Player, models.CASCADE, related_name="cases")
    kind = models.CharField(max_length=40)
    # The players suspected with the subject.
    others = ArrayField(models.BigIntegerField(), default=list)
    tables = ArrayField(models.CharField(max_length=ID_LENGTH), default=list)
    # Everyone with a stake in it. None of them may see it or act on it as staff.
    parties = ArrayField(models.BigIntegerField(), default=list)
    report_count = models.PositiveIntegerField(default=0)
    template = models.CharField(max_length=100, blank=True)
    evidence = models.JSONField(default=dict)
    opened_at = models.DateTimeField(default=timezone.now)
    claimed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "kind"],
                condition=models.Q(closed_at=None),
                name="one_open_case_of_a_kind",
            ),
            models.CheckConstraint(
                condition=models.Q(closed_at=None, outcome="")
                | models.Q(closed_at__isnull=False, outcome__in=Outcome.values),
                name="a_closed_case_has_an_outcome",
            ),
        ]

    def __str__(self) -> str:
        return f"case:{self.pk}"

    @property
    def claimant(self) -> Player | None:
        holds = self.claimed_at and self.claimed_at + CLAIM_LASTS > timezone.now()
        return self.claimed_by if holds and not self.closed_at else None


class Complaint(models.TextChoices):
    ABUSE = "abuse", _("Insults or threats")
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Stalling or losing on purpose")
    NAME = "name", _("An offensive name")
    SPAM = "spam", _("Spam")
    OTHER = "other", _("Something else")


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(max_length=10, choices=Complaint)
    text = models.TextField(blank=True)
    table = models.ForeignKey(Table, models.DO_NOTHING, null=True, related_name="+")
    channel = models.CharField(max_length=60, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"report:{self.pk}"


class Quote(models.Model):
    """A report's own copy of one line of chat."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    channel = models.CharField(max_length=60)
    text = models.TextField(blank=True)
    # The key of a quick phrase or a reaction.
    phrase = models.CharField(max_length=40, blank=True)
    said_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["said_at", "id"]

    def __str__(self) -> str:
        return f"{self.author_id} at {self.said_at}"


class Note(models.Model):
    """For staff alone."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"note:{self.pk}"


class Kind(models.TextChoices):
    WARNING = "warning", _("Warning")
    MUTE = "mute", pgettext_lazy("sanction", "Mute")
    RANKED_BAN = "ranked_ban", _("Ranked ban")
    BAN = "ban", _("Full ban")
    RENAME = "rename", _("Forced rename")


class Sanction(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="sanctions")
    given_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)
    # None: for good.
    ends_at = models.DateTimeField(null=True)
    # When it was lifted, or found to have lapsed or been served.
    over_at = models.DateTimeField(null=True)
    lifted = models.BooleanField(default=False)
    # When the sweep is next to look at it.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(over_at=None), name="sanctions_running")
        ]
        constraints = [
            models.CheckConstraint(condition=~models.Q(reason=""), name="a_sanction_has_a_reason"),
            models.CheckConstraint(
                condition=~models.Q(given_by=models.F("player")), name="nobody_sanctions_themselves"
            ),
        ]

    def __str__(self) -> str:
        return f"sanction:{self.pk}"

    @property
    def in_force(self) -> bool:
        lapsed = self.ends_at is not None and self.ends_at <= timezone.now()
        served = self.kind == Kind.RENAME and not self.player.must_rename
        return not (self.over_at or lapsed or served)


class Appeal(models.Model):
    sanction = models.OneToOneField(Sanction, models.CASCADE, primary_key=True)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    # None while it waits.
    granted = models.BooleanField(null=True)
    answer = models.TextField(blank=True)
    decided_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["at"], condition=models.Q(granted=None), name="appeals_waiting")
        ]

    def __str__(self) -> str:
        return f"sanction:{self.pk}"


class Void(models.Model):
    """That a match does not count. It is `done` once the ledger and the statistics agree."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="voided")
    cheater = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    done = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["at"], condition=models.Q(done=False), name="voids_due")]

    def __str__(self) -> str:
        return f"table:{self.pk}"


class Announcement(models.Model):
    text = models.TextField()
    # Empty: for the readers of every language.
    language = models.CharField(max_length=10, blank=True)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"announcement:{self.pk}"


class Sample(models.Model):
    """The site at the start of a minute, and what happened in the minute before."""

    at = models.DateTimeField(primary_key=True)
    online = models.PositiveIntegerField()
    tables = models.PositiveIntegerField()
    open_reports = models.PositiveIntegerField()
    # How many players the queues seated, and the sum of their queues' median waits.
    seated = models.PositiveIntegerField()
    waited = models.FloatField()
    # How many matches ended, and how many of those a player had left.
    ended = models.PositiveIntegerField()
    abandoned = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.at)
