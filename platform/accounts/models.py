from contextlib import suppress
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from accounts import names

GUEST_DIGITS = range(3, 12)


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
    is_guest = models.BooleanField(default=False)
    # An outside program. It is labelled at the table, and plays in rooms only.
    is_program = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField(db_default=Now())

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "name"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key"], name="no_look_alike_names"),
            models.CheckConstraint(condition=~models.Q(key=""), name="a_name_has_its_key"),
        ]

    @property
    def label(self) -> str | None:
        """What stands where one of our own bots has its level."""
        return "program" if self.is_program else None

    def set_name(self, name: str) -> None:
        self.name, self.key = names.tidy(name), names.fold(name)


class Token(models.Model):
    """An API token's hash. The token itself is shown once and never stored."""

    digest = models.CharField(primary_key=True, max_length=64, db_collation="C")
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    issued_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return self.digest[:8]
