"""Refusing a player who is past a limit of rate."""

from math import ceil

from django.utils.translation import gettext as _

from accounts.api import Problem
from accounts.limits import Limit


class TooFast(Problem):
    def __init__(self, message: str, rate: float) -> None:
        super().__init__(429, "throttled", message)
        self.wait = ceil(1 / rate)


def charge(limit: Limit, caller: int | str, message: str = "") -> None:
    if not limit.allows(caller):
        raise TooFast(message or _("Not so fast. Wait a little, then try again."), limit.rate)
