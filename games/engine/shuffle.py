"""Committed deals: every shuffle follows from the secret and the players' random bytes.

docs/commands.md specifies each step, so that anyone can recompute a match's deals.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import msgspec

SECRET_BYTES = 32
WORDS = 1 << 32

_as_words = struct.Struct(">8I").unpack


def commitment(secret: bytes, settings: object) -> str:
    return hashlib.sha256(secret + msgspec.json.encode(settings, order="sorted")).hexdigest()


def deal_key(secret: bytes, entropy: Sequence[str]) -> bytes:
    return hmac.digest(secret, ",".join(entropy).encode(), "sha256")


class Shuffle(msgspec.Struct):
    """A pile before and after, with its top first."""

    deal: int
    name: str
    before: str
    after: str


class Shuffler(NamedTuple):
    """The shuffles of one deal. Each has a name, and depends on no other."""

    key: bytes
    deal: int

    def shuffled[T](self, items: Sequence[T], name: str) -> list[T]:
        result, stream = list(items), self._stream(name)
        for last in range(len(result) - 1, 0, -1):
            other = _below(last + 1, stream)
            result[last], result[other] = result[other], result[last]
        return result

    def below(self, bound: int, name: str) -> int:
        return _below(bound, self._stream(name))

    def _stream(self, name: str) -> Iterator[int]:
        labels = (f"{self.deal}/{name}/{block}".encode() for block in count())
        blocks = (hmac.digest(self.key, label, "sha256") for label in labels)
        return chain.from_iterable(map(_as_words, blocks))


def _below(bound: int, stream: Iterator[int]) -> int:
    # The words past the last whole multiple of the bound would favour the low numbers.
    limit = WORDS - WORDS % bound
    word = next(stream)
    while word >= limit:
        word = next(stream)
    return word % bound
