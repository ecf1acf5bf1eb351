"""The lessons and a player's place in one, as the pages and the API show them."""

from typing import Any

from django.utils.translation import gettext

from games.lessons import services, telling
from games.lessons.courses import LESSONS
from games.lessons.script import LEARNER, parted
from games.tables.replica import Replica


def catalogue(player_id: int | None) -> list[dict[str, Any]]:
    done = services.passed(player_id)
    return [
        {
            "key": key,
            "title": gettext(lesson.rules.title),
            "mode": lesson.mode,
            "chapters": [
                {"key": each.key, "title": gettext(each.title), "passed": (key, each.key) in done}
                for each in lesson.chapters
            ],
        }
        for key, lesson in LESSONS.items()
    ]


def state(place: services.Place, replica: Replica) -> dict[str, Any]:
    lesson, chapter, table = place
    following = lesson.after(chapter)
    return {
        "lesson": lesson.key,
        "chapter": chapter.key,
        "title": gettext(chapter.title),
        "next": following and following.key,
        "table": table,
        "seq": replica.sitting.seq(LEARNER),
        "strayed": place.beat(replica) is None,
        "rack": parted(chapter.seats[LEARNER].hand or ""),
        "steps": telling.steps(lesson, chapter),
    }
