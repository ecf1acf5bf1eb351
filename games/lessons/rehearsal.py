"""A chapter played through by the engine, which is where its figures come from."""

from functools import cache
from typing import NamedTuple

from games.engine.match import Match
from games.engine.refusal import Caution
from games.engine.round import View
from games.lessons.script import LEARNER, Chapter, Lesson

# The deal is a table's first event, and every move is one more.
FIRST_SEQ = 1


class Beat(NamedTuple):
    """The learner's view, and the move that follows it unless it is the last."""

    view: View
    move: str = ""
    warned: bool = False


@cache
def beats(lesson: Lesson, chapter: Chapter) -> dict[int, Beat]:
    """By the learner's `seq`."""
    rules = lesson.rules
    match, found = Match.from_position(rules, chapter.position), []
    for text in (move for step in chapter.steps for move in step.played):
        view, move = match.view(LEARNER), rules.grammar.parse(text)
        try:
            match.play(move, careful=True)
            found.append(Beat(view, text))
        except Caution:
            match.play(move)
            found.append(Beat(view, text, warned=True))
    return dict(enumerate([*found, Beat(match.view(LEARNER))], FIRST_SEQ))


def beat_at(lesson: Lesson, chapter: Chapter, seq: int, view: View) -> Beat | None:
    """None if the table has left the script."""
    beat = beats(lesson, chapter).get(seq)
    return beat if beat and _outline(beat.view) == _outline(view) else None


def facts(view: View) -> dict[str, object]:
    """What a sentence may quote. One that does not apply is absent, so quoting it fails."""
    found = {name: view.get(name) for name in ("bar", "cap", "joker", "goal")}
    found["opened"] = view["seats"][LEARNER].get("opened") if "seats" in view else None
    found["short"] = sum(meld.get("value", 0) for meld in view["melds"])
    found["limit"] = view["out_at"] and view["out_at"] - 1
    for line in view["sheet"]:
        mine, paid = line["points"][:2]
        found |= {"mine": mine, "paid": paid, "left": line["shown"][1], "total": line["totals"][0]}
    return {name: value for name, value in found.items() if value}


def _outline(view: View) -> object:
    """What does not depend on the shuffle, or on the order in which a move names its pieces."""
    # A round's end may lay out the hands that were dealt by chance.
    laid = [] if view["sheet"] else view["melds"]
    melds = sorted(sorted(meld["pieces"].split()) for meld in laid)
    same = [view.get(name) for name in ("turn", "phase", "discards", "seats")]
    return sorted(view["hand"].split()), melds, same
