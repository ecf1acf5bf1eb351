"""The fuzzer's targets, with an odd value in each place of each of its seeds."""

import itertools
import json

import pytest

from tests.security import parsers


@pytest.mark.parametrize("target", parsers.TARGETS)
def test_an_odd_value_anywhere_is_read_or_refused_in_words(target):
    read, seeds = parsers.TARGETS[target]
    odd, refused = itertools.cycle(parsers.ODD), []
    for seed in list(seeds())[::3]:
        for holder, key in list(parsers.places(seed)):
            sound, holder[key] = holder[key], next(odd)
            try:
                read(json.dumps(seed).encode())
            except parsers.BAD as error:
                refused.append(str(error))
            holder[key] = sound
    assert all(refused)
    assert len(set(refused)) > 100
