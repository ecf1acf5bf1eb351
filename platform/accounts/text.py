"""Free text, as people type or paste it."""

import re
import unicodedata

# Controls, lone surrogates, and the marks that would reorder the text around this one.
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff]"
)


def plain(text: str, *, lines: bool = False) -> str:
    """Without invisible controls or spare spaces; on one line, unless `lines`."""
    seen = unicodedata.normalize("NFC", UNSEEN.sub("", text))
    parts = seen.splitlines() if lines else [seen]
    return "\n".join(" ".join(part.split()) for part in parts).strip()
