"""The lessons, by rules key."""

from games.lessons.courses import basics, cards, depths
from games.lessons.script import Lesson
from games.rules import RULES

TILES = Lesson("erbil", [*basics.CHAPTERS, *depths.CHAPTERS], mode="quick")
LESSONS = {lesson.key: lesson for lesson in (TILES, *cards.LESSONS)}


def lesson_for(key: str) -> Lesson | None:
    """A variant is taught by the lesson of its nearest ancestor."""
    ancestors = RULES[key].__mro__ if key in RULES else ()
    keys = (vars(ancestor).get("key") for ancestor in ancestors)
    return next((LESSONS[each] for each in keys if each in LESSONS), None)
