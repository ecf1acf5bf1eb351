"""A request to start, as the page and the API both read it."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.api import Problem, valid
from games.lessons.courses import lesson_for
from games.lessons.script import Chapter, Lesson
from games.lessons.shapes import LessonStartSerializer


def lesson_named(key: str) -> Lesson:
    if (lesson := lesson_for(key.lower())) is None:
        raise Http404
    return lesson


def chapter_asked(lesson: Lesson, given: Any) -> Chapter | None:
    key = valid(LessonStartSerializer(data=given))["chapter"].lower()
    if key and not lesson.chapter(key):
        raise Problem(400, "invalid", _("This lesson has no such chapter."))
    return lesson.chapter(key)
