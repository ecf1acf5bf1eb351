"""The message catalogues."""

import hashlib
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).with_name("locale")


@cache
def version() -> str:
    """Changes with any of the browser's catalogues, which can so be cached for ever."""
    sources = sorted(LOCALES.glob("*/LC_MESSAGES/djangojs.po"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
