"""One match that cannot be counted must not hold up those behind it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.api import OUTAGES

logger = logging.getLogger(__name__)


@contextmanager
def or_set_aside[Key](key: Key, failed: set[Key], what: str) -> Iterator[None]:
    """All of the block or none. What fails stays due, for the next process to try."""
    try:
        with transaction.atomic():
            yield
    except OUTAGES:
        raise
    except Exception:
        logger.exception("%s failed, and is set aside; the others go on.", what)
        failed.add(key)
