"""What holds in every game, checked through one seeded match."""

import random
from collections import Counter
from itertools import product

import msgspec
from msgspec import inspect

from games.engine import record
from games.engine.match import Match
from games.engine.refusal import BadInput, Caution, Refusal
from games.rules import RULES, find
from games.tables.feed import Feed
from tests.support import playouts
from tests.support.views import patched


def choices(kind):
    match kind:
        case inspect.Metadata():
            return choices(kind.type)
        case inspect.UnionType():
            return [choice for member in kind.types for choice in choices(member)]
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.BoolType():
            return [False, True]
        case inspect.NoneType():
            return [None]
        case inspect.IntType():
            return [kind.ge]


def ways_to_play(key):
    """Every seat count with every combination of options that the game accepts."""
    fields = inspect.type_info(RULES[key].options_shape).fields
    for seats, *values in product(RULES[key].seat_counts, *(choices(f.type) for f in fields)):
        options = {field.name: value for field, value in zip(fields, values, strict=True)}
        try:
            find(key, seats, options)
        except BadInput:
            continue
        yield {"rules": key, "seats": seats, "options": options}


def pieces(position):
    piles = [*position["hands"], position["stock"], position["discards"]]
    laid = " ".join(meld["pieces"] for meld in position["melds"]).replace("set", "")
    return Counter(" ".join([*piles, laid]).split())


def views(at):
    return {
        viewer: at.match.view(viewer) | {"seq": at.seq(viewer)}
        for viewer in (*range(len(at.status)), None)
    }


def state(at):
    return at.match.position(), at.deadline, at.length, list(at.status)


def play_checked(way, seed, wildness=0.25, every=10, events=True):
    """Play a match to its end, checking it at each round's end and one step in `every`."""
    at, chance, log = playouts.sitting(seed, **way), random.Random(seed), []
    match, game = at.match, at.match.rules
    feed, kept = Feed(at), views(at)
    for entry in playouts.entries(at, seed, wildness):
        is_checked = chance.randrange(every) == 0
        before = (events or is_checked) and match.playing and state(at)
        try:
            effect = at.apply(entry, careful=is_checked)
        except Refusal as refusal:
            sentence, is_caution = str(refusal), isinstance(refusal, Caution)
            effect = None
        if effect is None:
            assert wildness or is_caution, f"the bot's {entry.text}: {sentence}"
            assert sentence.endswith(".")
            assert not before or state(at) == before, "a refusal changes nothing"
            if not is_caution:
                continue
            effect = at.apply(entry)
        log.append(entry)
        for viewer, event in feed.events(entry, effect, None).items() if events else ():
            kept[viewer] = patched(kept[viewer], event)
            kept[viewer].pop("ms", None)
        if is_checked or not match.playing:
            position = match.position()
            assert not events or kept == views(at), "an old view and its events make the new view"
            assert pieces(position) == Counter(game.supply(position.get("cap")))
            assert Match.from_position(game, position).position() == position
        if is_checked and match.playing:
            viewer = chance.choice([*range(game.seats), None])
            twin = playouts.with_other_secrets(at, viewer, chance)
            assert twin.match.view(viewer) == match.view(viewer), "no view leaks"
            for move in match.view(match.round.turn).get("fits", []):
                assert Match.from_position(game, position).play(game.grammar.parse(move))

    written = record.write(find, playouts.settings(**way), playouts.secret(seed), log)
    assert (written.sheet, written.winners) == (match.sheet, match.winners), "replay is exact"
    assert not events or record.verify(find, msgspec.to_builtins(written))
    return at
