"""Fuzz the parsers with atheris. Any error but a worded refusal is a finding.

    uv run --with atheris python -m tests.bench.fuzz notation -runs=200000
    uv run --with atheris python -m tests.bench.fuzz record -runs=50000

Findings go into tests/security/test_parsers.py. The flags are libFuzzer's.
"""

import json
import random
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["games"], exclude=["games.engine.solver"]):
    from tests.security import parsers

found = set()


def mutate(data, most, seed):
    """One value of the JSON, since few changes to its bytes leave it JSON."""
    chance = random.Random(seed)
    with suppress(ValueError, TypeError, IndexError, RecursionError):
        whole = json.loads(data)
        every = list(parsers.places(whole))
        (holder, key), (other, its_key), luck = *chance.choices(every, k=2), chance.random()
        if luck < 0.05:
            return atheris.Mutate(data, most)
        if luck < 0.15:
            del holder[key]
        elif luck < 0.3:
            holder[key] = json.loads(json.dumps(other[its_key]))
        elif luck < 0.8 and isinstance(holder[key], str):
            holder[key] = atheris.Mutate(holder[key].encode(), 300).decode(errors="ignore")
        else:
            holder[key] = chance.choice(parsers.ODD)
        return json.dumps(whole).encode()[:most]
    return atheris.Mutate(data, most)


def reporting(read):
    """It goes on after a finding, and prints each place that fails once."""

    def attempt(data):
        try:
            read(data)
        except parsers.BAD:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (frame.filename, frame.lineno)) not in found:
                found.add(place)
                print(f"FOUND {error!r} at {place}: {data!r}", flush=True)

    return attempt


if __name__ == "__main__":
    read, seeds = parsers.TARGETS[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_text(json.dumps(seed))
        flags = ["-seed=1", "-max_len=4096", f"-artifact_prefix={corpus}/", *sys.argv[2:]]
        atheris.Setup([sys.argv[0], corpus, *flags], reporting(read), custom_mutator=mutate)
        atheris.Fuzz()
