"""A played example, told to the reader: what lay there, what was done, and what came of it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.notation import Move
from games.guides.examples import Played
from games.tables import wording

VERBS = {
    "draw": gettext_lazy("Draw"),
    "take": gettext_lazy("Take"),
    "meld": gettext_lazy("Lay"),
    "finish": gettext_lazy("Lay"),
    "table": gettext_lazy("Make your table"),
    "add": gettext_lazy("Add"),
    "swap": gettext_lazy("Give"),
    "discard": gettext_lazy("Throw"),
    "close": gettext_lazy("Close with"),
    "pass": gettext_lazy("You pass"),
    "force": gettext_lazy("They force it"),
    "timeout": gettext_lazy("Time runs out"),
}
ENDINGS = {
    "sneaky": gettext_lazy("A sneaky finish."),
    "konkan": gettext_lazy("A KonKan."),
    "konkan-10": gettext_lazy("A KonKan-10."),
    "hand": gettext_lazy("A Hand."),
    "close": gettext_lazy("You have closed."),
    "chinchon": gettext_lazy("A chinchón."),
}


class Row(NamedTuple):
    label: str
    groups: Sequence[str] = ()
    points: int | None = None


def rows(played: Played, show: Sequence[str]) -> Iterator[Row]:
    """`show` may ask for the reader's `hand`, and for the melds that are new `after` the moves."""
    given = played.given
    before = given.get("melds", [])
    yield from _by_owner(before, _("Your melds"), _("Their melds"))
    if "hand" in show:
        yield Row(_("Your hand"), [given["hands"][0]])
    if "discards" in given and all(move.verb != "take" for move in played.moves):
        yield Row(_("Face up"), given["discards"].split()[-1:])
    for move in played.moves:
        yield from _steps(move, given)
    if "after" in show:
        changed = [meld for meld in played.after["melds"] if meld not in before]
        yield from _by_owner(changed, _("Yours, now"), _("Theirs, now"))


def scores(played: Played) -> Iterator[Row]:
    """What each seat pays, beside what it still holds where the example chose its hand."""
    points = played.verdict["points"] or []
    for seat, paid in enumerate(points if any(points) else []):
        ally = played.sides[seat] == played.sides[0]
        who = _("You") if seat == 0 else _("Partner") if ally else _("Opponent")
        held = played.after["hands"][seat] if played.given["hands"][seat] else ""
        if paid and played.after["seats"][seat].get("opened", 0) is None and seat:
            who = _("Opponent, unopened")
        yield Row(who, [held] if held else [], paid)


def outcome(played: Played) -> list[str]:
    verdict, was = played.verdict, played.given.get("seats", [{}])[0]
    if played.refusal:
        return [wording.message(played.refusal)]
    if verdict["ending"]:
        return list(_ending(played))
    if verdict.get("eliminated"):
        return [_("You are eliminated from this round.")]
    if verdict.get("konkan") and not was.get("konkan"):
        return [_("You are now in KonKan.")]
    if verdict.get("opened") and not was.get("opened"):
        return [_("You are open, with %s.") % verdict["opened"]]
    return [_("Allowed.")]


def _ending(played: Played) -> Iterator[str]:
    verdict = played.verdict
    if verdict["ending"] == "konkan" and "cap" not in played.after:
        # The card game spells it its own way.
        yield _("A Konkan.")
    else:
        yield str(ENDINGS.get(verdict["ending"], _("You win the round.")))
    # Where the finisher's total grows without a point of its own, it collects.
    if any(verdict["points"]) and verdict["totals"][0] > verdict["points"][0]:
        yield _("Your side collects %s.") % verdict["totals"][0]
    if verdict["winners"] == [0]:
        yield _("The match is yours.")


def _steps(move: Move, given: dict[str, Any]) -> Iterator[Row]:
    groups = [" ".join(meld.pieces) for meld in move.melds] or move.piece.split()
    if move.verb == "draw":
        groups = given.get("stock", "").split()[:1]
    elif move.verb == "take":
        groups = given["discards"].split()[-1:]
    yield Row(str(VERBS.get(move.verb, move.verb)), groups)
    if move.verb == "finish":
        yield Row(_("Go out with"), [move.piece])


def _by_owner(melds: Sequence[dict[str, Any]], mine: str, theirs: str) -> Iterator[Row]:
    for label, own in ((mine, True), (theirs, False)):
        groups = [m["pieces"].removeprefix("set ") for m in melds if (m["seat"] == 0) == own]
        if groups:
            yield Row(label, groups)
