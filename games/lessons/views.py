from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework.exceptions import ValidationError

from accounts.api import Problem
from accounts.models import Player
from accounts.views import as_player
from games.bots import BEGINNER
from games.lessons import reading, services
from games.lessons.asking import chapter_asked, lesson_named
from games.lessons.courses import LESSONS, lesson_for
from games.lessons.script import LEARNER, Lesson
from games.rules import RULES
from games.tables.services import opened


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/index.html", {"lessons": _listed(request).values()})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson(request: HttpRequest, key: str) -> HttpResponse:
    """A POST starts its `chapter`, or carries on."""
    # Every rules page links here, that of a game with no lesson too.
    if key in RULES and not lesson_for(key):
        return redirect("lessons")
    found = lesson_named(key)
    if request.method != "POST":
        return _cover(request, found)
    try:
        asked = chapter_asked(found, request.POST)
        place = services.enter(as_player(request), found, asked)
    except ValidationError:
        return render(request, "400.html", status=400)
    except Problem as problem:
        return _cover(request, found, problem)
    return redirect("lesson-chapter", found.key, place.chapter.key)


@require_safe
@never_cache
def chapter(request: HttpRequest, key: str, name: str) -> HttpResponse:
    found, player = lesson_named(key), request.user
    place = services.place_in(player, found) if isinstance(player, Player) else None
    if place is None or place.chapter.key != name:
        return redirect("lesson", found.key)
    with opened(place.table) as replica:
        view, state = replica.view(LEARNER), reading.state(place, replica)
    forms = {
        "token": get_token(request),
        "start": reverse("lesson", args=[found.key]),
        "play": reverse("play", args=[found.mode]),
        "level": BEGINNER,
    }
    return render(request, "lessons/table.html", {"view": view, "lesson": state | forms})


def _cover(request: HttpRequest, found: Lesson, problem: Problem | None = None) -> HttpResponse:
    context = {"lesson": _listed(request)[found.key], "problem": problem, "level": BEGINNER}
    status = problem.status_code if problem else 200
    return render(request, "lessons/lesson.html", context, status=status)


def _listed(request: HttpRequest) -> dict[str, dict[str, Any]]:
    listed = {each["key"]: each for each in reading.catalogue(request.user.pk)}
    for key, each in listed.items():
        done = sum(chapter["passed"] for chapter in each["chapters"])
        each |= {"rules": LESSONS[key].rules, "done": done, "left": len(each["chapters"]) - done}
    return listed
