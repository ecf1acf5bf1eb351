"""Events. Each is the difference between two views of one viewer, so it can show nothing more."""

from collections.abc import Collection

import msgspec

from games.engine.round import View
from games.engine.sitting import Effect, Entry, Sitting

# The fields that hold pieces, of which a move usually adds or removes just one.
PILES = ("hand", "discards")

_pack, _unpack = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode


class Feed:
    """Remembers what was last shown of a round: to spectators, and to these seats or to all.

    It keeps the views packed. As objects, thousands of tables' would keep the collector busy.
    """

    def __init__(self, sitting: Sitting, seats: Collection[int] | None = None) -> None:
        self._sitting = sitting
        self._seats = range(len(sitting.status)) if seats is None else seats
        self._score = sitting.match.score_view()
        self._look()

    def events(self, entry: Entry, effect: Effect, ms: int | None) -> dict[int | None, View]:
        """By seat, with None for spectators; viewers may share one. Call it after every entry."""
        if not (effect.seen or effect.secret):
            return {}
        sitting, was_public, was_private = self._sitting, _unpack(self._public), self._private
        public, private = self._look()
        if effect.secret:
            if entry.seat is None or entry.seat not in self._seats:
                return {}
            before = was_public | _unpack(was_private[entry.seat])
            told = {"seq": sitting.seq(entry.seat), "by": entry.seat, "did": effect.secret}
            return {entry.seat: told | _changes(before, public | private[entry.seat])}

        (by, did), *then = effect.seen
        told = {"seq": sitting.seq(None), "by": by, "did": did, "ms": ms}
        if by is None:
            del told["by"]
        if then:
            told["then"] = then
        if entry.actor == "clock":
            told["timeout"] = True
        if not (was_public and public):
            return self._at_a_rounds_edge(told, was_public, was_private)
        named = did.rpartition(" ")[2]
        told |= _changes(was_public, public, named)
        events: dict[int | None, View] = {None: told}
        for seat, after in private.items():
            seq = sitting.seq(seat)
            event = told if seq == told["seq"] else told | {"seq": seq}
            if was_private[seat] != self._private[seat]:
                before = _unpack(was_private[seat])
                # A field that the seat no longer sees in its own way goes back to the public one.
                if before.keys() != after.keys():
                    event = event | {each: public[each] for each in before.keys() - after}
                event = event | _changes(before, after, named)
            events[seat] = event
        return events

    def _at_a_rounds_edge(
        self, told: View, public: View, private: dict[int, bytes]
    ) -> dict[int | None, View]:
        sitting, events = self._sitting, {}
        known, self._score = self._score | public, sitting.match.score_view()
        for viewer in (*self._seats, None):
            own = _unpack(private[viewer]) if private and viewer is not None else {}
            changes = _changes(known | own | {"seat": viewer}, sitting.match.view(viewer))
            events[viewer] = told | changes | {"seq": sitting.seq(viewer)}
        return events

    def _look(self) -> tuple[View, dict[int, View]]:
        round = self._sitting.match.playing
        public = round.public() if round else {}
        private = {seat: round.private(seat) for seat in self._seats} if round else {}
        self._public = _pack(public)
        self._private = {seat: _pack(view) for seat, view in private.items()}
        return public, private


def _changes(before: View, after: View, named: str = "") -> View:
    changes = {field: value for field, value in after.items() if before.get(field, ...) != value}
    for field in PILES:
        if field in changes and field in before:
            old, new = before[field], changes[field]
            start, _, last = new.rpartition(" ")
            if start == old:
                changes["+" + field] = last
            elif new == _less_last(old, named):
                changes["-" + field] = named
            elif new == old.rpartition(" ")[0]:
                changes["-" + field] = old.rpartition(" ")[2]
            else:
                continue
            del changes[field]
    return changes


def _less_last(pile: str, piece: str) -> str | None:
    before, found, after = f" {pile} ".rpartition(f" {piece} ")
    return f"{before} {after}".strip() if found else None
