"""The games. Each folder here lists its rule sets in `VARIANTS`, and nothing else names it."""

import importlib
import pkgutil
from collections.abc import Mapping
from typing import Any

from games.engine.refusal import BadInput
from games.engine.rules import Rules

RULES: dict[str, type[Rules]] = {
    variant.key: variant
    for folder in pkgutil.iter_modules(__path__)
    if folder.ispkg
    for variant in importlib.import_module(f"{__name__}.{folder.name}").VARIANTS
}


def find(key: str, seats: int | None = None, options: Mapping[str, Any] | None = None) -> Rules:
    variant = RULES.get(key.strip().lower())
    if variant is None:
        raise BadInput(f'There are no rules "{key[:40]}". Choose from: {", ".join(RULES)}.')
    return variant(seats, options)
