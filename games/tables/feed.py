"""Events. Each is the difference between two views of one viewer, so it can show nothing more."""

from collections.abc import Collection

from games.engine.round import View
from games.engine.sitting import Effect, Entry, Sitting

# The fields that hold pieces, of which a move usually adds or removes just one.
PILES = ("hand", "discards")


class Feed:
    """Remembers what was last shown of a round: to spectators, and to these seats or to all."""

    def __init__(self, sitting: Sitting, seats: Collection[int] | None = None) -> None:
        self._sitting = sitting
        self._seats = range(len(sitting.status)) if seats is None else seats
        self._score = sitting.match.score_view()
        self._look()

    def events(self, entry: Entry, effect: Effect, ms: int | None) -> dict[int | None, View]:
        """By seat, with None for spectators; viewers may share one. Call it after every entry."""
        if not (effect.seen or effect.secret):
            return {}
        sitting, public, private = self._sitting, self._public, self._private
        self._look()
        if effect.secret:
            if entry.seat is None or entry.seat not in self._seats:
                return {}
            before, after = public | private[entry.seat], self._public | self._private[entry.seat]
            told = {"seq": sitting.seq(entry.seat), "by": entry.seat, "did": effect.secret}
            return {entry.seat: told | _changes(before, after)}

        (by, did), *then = effect.seen
        told = {"seq": sitting.seq(None), "by": by, "did": did, "ms": ms}
        if by is None:
            del told["by"]
        if then:
            told["then"] = then
        if entry.actor == "clock":
            told["timeout"] = True
        if not (public and self._public):
            return self._at_a_rounds_edge(told, public, private)
        named = did.rpartition(" ")[2]
        told |= _changes(public, self._public, named)
        events: dict[int | None, View] = {None: told}
        for seat, after in self._private.items():
            before, seq = private[seat], sitting.seq(seat)
            event = told if seq == told["seq"] else told | {"seq": seq}
            if before != after:
                # A field that the seat no longer sees in its own way goes back to the public one.
                if before.keys() != after.keys():
                    event = event | {each: self._public[each] for each in before.keys() - after}
                event = event | _changes(before, after, named)
            events[seat] = event
        return events

    def _at_a_rounds_edge(
        self, told: View, public: View, private: dict[int, View]
    ) -> dict[int | None, View]:
        sitting, events = self._sitting, {}
        known, self._score = self._score | public, sitting.match.score_view()
        for viewer in (*self._seats, None):
            own = private[viewer] if private and viewer is not None else {}
            changes = _changes(known | own | {"seat": viewer}, sitting.match.view(viewer))
            events[viewer] = told | changes | {"seq": sitting.seq(viewer)}
        return events

    def _look(self) -> None:
        round = self._sitting.match.playing
        self._public = round.public() if round else {}
        self._private = {seat: round.private(seat) for seat in self._seats} if round else {}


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
