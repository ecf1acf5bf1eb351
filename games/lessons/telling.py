"""A chapter's steps, in the reader's language."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from games.engine.notation import Move
from games.engine.round import View
from games.lessons.rehearsal import FIRST_SEQ, Beat, beats, facts
from games.lessons.script import Chapter, Lesson, Step, parted

_ONTO = gettext_noop("Tap the {piece}, then the marked meld.")
# By verb, or by layout and verb: how the move is made, and where.
WAYS = {
    "draw": (gettext_noop("Tap the draw pile."), "stock"),
    "take": (gettext_noop("Tap the {top}."), "pool"),
    "undo": (gettext_noop("Tap Undo."), "undo"),
    "meld": (gettext_noop("Tap {melds} one by one, then the table."), "zone"),
    "melds": (gettext_noop("Tap Lay."), "lay"),
    "add": (_ONTO, "meld:{target}"),
    "swap": (_ONTO, "meld:{target}"),
    "discard": (gettext_noop("Tap the {piece}, then the marked place."), "pool"),
    "tiles discard": (gettext_noop("Tap the {piece}, then the pool."), "pool"),
    "finish": (gettext_noop("Tap Go out."), "cap"),
    "tiles finish": (gettext_noop("Tap the {piece}, then the Cap."), "cap"),
    "table": (gettext_noop("Tap {cards} one by one, then the face-up card, then Meld."), "pool"),
    "pass": (gettext_noop("Tap Pass."), "answers"),
    "close": (gettext_noop("Tap Close."), "close"),
}


def steps(lesson: Lesson, chapter: Chapter) -> list[dict[str, Any]]:
    told, seq = [], FIRST_SEQ
    for step in chapter.steps:
        span = {"seq": seq, "until": seq + max(0, len(step.theirs) - 1)}
        told.append(span | _told(lesson, step, beats(lesson, chapter)[seq]))
        seq += len(step.played)
    return told


def _told(lesson: Lesson, step: Step, beat: Beat) -> dict[str, Any]:
    details = facts(beat.view) | dict(step.about)
    told = {
        "kind": "watch" if step.theirs else "read",
        "text": gettext(step.say).format(**details) if step.say else "",
        "how": "",
        "move": step.move,
        "groups": parted(step.rack),
        "pieces": step.pieces,
        "places": step.places,
    }
    if step.theirs and not step.say:
        told["text"] = gettext("Watch the others play.")
    if step.move:
        move = lesson.rules.grammar.parse(step.move)
        told |= _way(lesson.rules.layout, move, beat.view, details)
        told["kind"] = "try" if step.refused else "play"
        if beat.warned and not step.refused:
            told["text"] = gettext("The table will warn you. This time, play it anyway.")
    return told


def _way(layout: str, move: Move, view: View, details: dict[str, object]) -> dict[str, Any]:
    melds = [str(meld) for meld in move.melds]
    verb = "melds" if move.verb == "meld" and len(melds) > 1 else move.verb
    how, place = WAYS.get(f"{layout} {verb}") or WAYS[verb]
    named = {"piece": move.piece, "melds": " ".join(melds), "top": view["discards"].split(" ")[-1]}
    return {
        "how": gettext(how).format(**details | named),
        # Conquian's melds are built on the table, not on the rack.
        "groups": [] if verb == "table" else melds,
        "pieces": details.get("cards") or move.piece or named["melds"],
        "places": place.format(target=move.target),
    }
