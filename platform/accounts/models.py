from contextlib import suppress
from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

GUEST_DIGITS = range(3, 12)
LONGEST_TOKEN_NAME = 60
HANDLE_DIGITS = 16


class Role(models.TextChoices):
    MODERATOR = "moderator", _("Moderator")
    ORGANISER = "organiser", _("Organiser")
    ADMINISTRATOR = "administrator", _("Administrator")


class Players(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(key=names.fold(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = Player(**fields)
        player.set_name(name)
        player.set_password(password)
        with transaction.atomic():
            player.save()
        return player

    def create_guest(self) -> "Player":
        """The number in a guest's name grows only as the short ones run out."""
        for digits in GUEST_DIGITS[:-1]:
            with suppress(IntegrityError):
                return self.create_user(names.for_guest(digits), is_guest=True)
        return self.create_user(names.for_guest(GUEST_DIGITS[-1]), is_guest=True)


class Player(AbstractBaseUser):
    name = models.CharField(_("name"), max_length=names.LONGEST, unique=True)
    key = models.TextField(editable=False)
    # None for a guest, and for a name that looked like an older one before this was checked.
    look = models.TextField(null=True, editable=False)  # noqa: DJ001
    is_guest = models.BooleanField(default=False)
    # An outside program. It is labelled at the table, and plays in rooms only.
    is_program = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField(db_default=Now())
    roles = ArrayField(models.CharField(choices=Role), default=list, db_default=[], blank=True)
    # What the sanctions in force come to. Moderation sets it; every app obeys it.
    muted_until = models.DateTimeField(null=True, blank=True)
    unranked_until = models.DateTimeField(null=True, blank=True)
    banned_until = models.DateTimeField(null=True, blank=True)
    must_rename = models.BooleanField(default=False, db_default=False)
    # How often every session was ended at once. A session from before the last time is void.
    sign_outs = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "name"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key"], name="no_look_alike_names"),
            models.UniqueConstraint(fields=["look"], name="no_disguised_names"),
            models.CheckConstraint(condition=~models.Q(key=""), name="a_name_has_its_key"),
        ]
        indexes = [
            models.Index(fields=["key"], opclasses=["text_pattern_ops"], name="names_by_prefix"),
            models.Index(fields=["id"], condition=~models.Q(roles=[]), name="the_staff"),
        ]

    @property
    def label(self) -> str | None:
        """What stands where one of our own bots has its level."""
        return "program" if self.is_program else None

    @property
    def is_muted(self) -> bool:
        return _is_ahead(self.muted_until) or self.is_banned

    @property
    def is_unranked(self) -> bool:
        """Barred from Ranked and from tournaments."""
        return _is_ahead(self.unranked_until) or self.is_banned

    @property
    def is_banned(self) -> bool:
        return _is_ahead(self.banned_until)

    @property
    def is_barred(self) -> bool:
        """From all but the views that are `open_to_banned`."""
        return self.must_rename or self.is_banned

    def has_role(self, role: Role) -> bool:
        return not self.is_banned and bool({role, Role.ADMINISTRATOR} & set(self.roles))

    @property
    def is_staff(self) -> bool:
        """The admin asks these three. Any role passes; each of its pages then asks `acts_as`."""
        return bool(self.roles) and not self.is_banned

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.sign_outs or ''}"

    def set_name(self, name: str) -> None:
        self.name, self.key = names.tidy(name), names.fold(name)
        self.look = None if self.is_guest else names.look(name)


class Token(models.Model):
    """An API token's hash. The token itself is shown once and never stored."""

    digest = models.CharField(primary_key=True, max_length=64, db_collation="C")
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_TOKEN_NAME, blank=True, db_default="", default="")
    issued_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return self.handle

    @property
    def handle(self) -> str:
        """What its owner lists and revokes it by."""
        return self.digest[:HANDLE_DIGITS]

    def shown(self) -> dict[str, object]:
        return {"id": self.handle, "name": self.name, "issued_at": self.issued_at.isoformat()}


class Visit(models.Model):
    """That a player came from an address, on a device."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="visits", db_index=False)
    address = models.TextField(db_index=True)
    # The hash of a random cookie that outlives signing out. Programs have none.
    device = models.TextField(blank=True, db_index=True)
    seen_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "address", "device"], name="one_visit_row")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.seen_at}"


class AuditEntry(models.Model):
    """What a member of staff did. PostgreSQL refuses to change or delete a row."""

    at = models.DateTimeField(db_default=Now())
    # Unconstrained, so that deleting an account leaves the row as it was. No actor: a command.
    actor = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    subject = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    action = models.CharField(max_length=40)
    # The thing acted on, such as "table:ID" or "event:ID".
    target = models.CharField(max_length=40, blank=True, db_index=True)
    reason = models.TextField(blank=True)
    details = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.action} {self.target}"


def _is_ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now()
