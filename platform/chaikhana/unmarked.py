"""The messages that no scan of the source finds, since the pure packages know nothing of Django."""

import importlib
import pkgutil
from collections.abc import Iterator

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


def _reasons() -> Iterator[tuple[str, Reason]]:
    for module in pkgutil.walk_packages(games.__path__, "games."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Reason):
                yield "/".join(module.name.split(".")[:2]), value
