"""Saying no, with a code for programs and a sentence that teaches the rule."""

from collections.abc import Mapping
from typing import NamedTuple


class Term(str):
    """A deck's own word, such as "tile". A sentence is translated with its terms filled in."""


class Reason(NamedTuple):
    code: str
    sentence: str

    def phrase(self, details: Mapping[str, object]) -> str:
        """The sentence as the catalogues have it."""
        phrase = self.sentence
        for name, value in details.items():
            if isinstance(value, Term):
                phrase = phrase.replace(f"{{{name}}}", value)
        return phrase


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
