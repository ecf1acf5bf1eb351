"""The messages that no scan of our source finds.

The pure packages know nothing of Django, and allauth and DRF have no Sorani.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils import translation
from rest_framework import exceptions, fields

import games
from games.bots import LEVELS
from games.engine.refusal import Reason
from games.rules import RULES
from games.tables.options import options_of


def messages() -> Iterator[tuple[str, str]]:
    """Each with the file or folder that it comes from."""
    decks = {variant.grammar.deck for variant in RULES.values()}
    for source, reason in _reasons():
        for deck in decks:
            for suit in deck.suit_names:
                yield source, reason.phrase(deck.terms | {"name": suit})
    for variant in RULES.values():
        words = [variant.title, variant.pitch, variant.grammar.deck.absent.sentence]
        for option in options_of(variant):
            words += filter(None, [option.title, option.description, option.none])
        yield from (("games/rules", each) for each in words)
    yield from (("games/bots", level.capitalize()) for level in LEVELS)
    yield from (("libraries", message) for message in _borrowed())


@translation.override(None)
def _borrowed() -> list[str]:
    errors: list[Any] = [
        exceptions.NotAuthenticated,
        exceptions.PermissionDenied,
        exceptions.Throttled,
    ]
    kinds: list[Any] = [fields.Field, fields.CharField, fields.IntegerField, fields.ChoiceField]
    lists = [DefaultAccountAdapter.error_messages, DefaultMFAAdapter.error_messages]
    lists += [kind.default_error_messages for kind in kinds]
    found = [message for each in lists for message in each.values()]
    return list(map(str, [*found, *(error.default_detail for error in errors)]))


def _reasons() -> Iterator[tuple[str, Reason]]:
    for module in pkgutil.walk_packages(games.__path__, "games."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Reason):
                yield "/".join(module.name.split(".")[:2]), value
