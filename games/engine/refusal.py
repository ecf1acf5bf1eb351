"""Saying no, with a code for programs and a sentence that teaches the rule."""

from typing import NamedTuple


class Reason(NamedTuple):
    code: str
    sentence: str


class Refusal(Exception):
    """Raised before anything has changed."""

    def __init__(self, reason: Reason, **details: object) -> None:
        self.reason = reason
        self.details = details

    @property
    def code(self) -> str:
        return self.reason.code

    def __str__(self) -> str:
        return self.reason.sentence.format(**self.details)

    def shown(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self)}


class Caution(Refusal):
    """A legal move with a cost, held back because the player asked to be warned."""


class BadInput(ValueError):
    """A setting, position or record that cannot be."""
