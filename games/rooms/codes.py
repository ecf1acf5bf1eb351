"""Room codes: short enough to say aloud, and read however they are typed."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

LENGTH = 8
ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
# No code has the first of these, so each is read as the one that it resembles.
LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
IN_A_LINK = re.compile(r"/r/([^/?#\s]+)", re.IGNORECASE)


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse(typed: str) -> str | None:
    """The code in what was typed or pasted; None if there cannot be one."""
    if link := IN_A_LINK.search(typed):
        typed = unquote(link[1])
    kept = (each for each in unicodedata.normalize("NFKC", typed) if each.isalnum())
    code = "".join(str(unicodedata.decimal(each, each)) for each in kept)
    code = code.upper().translate(LOOK_ALIKES)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
