"""`/api/v1/lessons`. The learner's own moves go to the table, as at any other."""

from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.schema import described
from games.lessons import reading, services, shapes
from games.lessons.asking import chapter_asked, lesson_named
from games.tables.services import opened

PLACE = {200: shapes.LessonPlaceSerializer}


class Lessons(APIView):
    permission_classes = [AllowAny]

    @described(
        "The lessons, and the chapters that you have passed",
        {200: shapes.LessonsSerializer},
        operation_id="lessons_list",
    )
    def get(self, request: Request) -> Response:
        return Response({"lessons": reading.catalogue(request.user.pk)})


class Lesson(APIView):
    @described("The chapter that you are at", PLACE)
    def get(self, request: Request, key: str) -> Response:
        return _answer(_place(request, key))

    @described("Start a chapter, or carry on", PLACE, shapes.LessonStartSerializer)
    def post(self, request: Request, key: str) -> Response:
        lesson = lesson_named(key)
        chapter = chapter_asked(lesson, request.data)
        return _answer(services.enter(signed_in(request), lesson, chapter))


class Advance(APIView):
    @described("Have the next bot play its turn, or pass the chapter at its end", PLACE)
    def post(self, request: Request, key: str) -> Response:
        place = _place(request, key)
        services.advance(signed_in(request), place)
        return _answer(place)


def _place(request: Request, key: str) -> services.Place:
    if (place := services.place_in(signed_in(request), lesson_named(key))) is None:
        raise Problem(404, "not_started", _("You are not in this lesson."))
    return place


def _answer(place: services.Place) -> Response:
    with opened(place.table) as replica:
        return Response(reading.state(place, replica))
