from django.conf import settings
from django.db import models

from games.tables.models import Table


class Attempt(models.Model):
    """The chapter that a player started last. How far they are is known only to its table."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    lesson = models.CharField(max_length=20)
    chapter = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"{self.lesson}/{self.chapter}"


class Passed(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    lesson = models.CharField(max_length=20)
    chapter = models.CharField(max_length=20)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "lesson", "chapter"], name="passed_once")
        ]

    def __str__(self) -> str:
        return f"{self.lesson}/{self.chapter}"
