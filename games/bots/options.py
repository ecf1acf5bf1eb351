"""A move as the expert weighs it. Hints and reviews show the same reckoning."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from games.engine.refusal import Reason


class Option(NamedTuple):
    move: str
    # Only differences within one decision mean anything: 1 is about one piece nearer to going out.
    worth: float
    reason: Reason
    details: Mapping[str, object] = MappingProxyType({})
