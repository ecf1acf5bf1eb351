from django.urls import path

from games.lessons import views
from games.lessons.calls import Advance, Lesson, Lessons

pages = [
    path("learn", views.index, name="lessons"),
    path("learn/<slug:key>", views.lesson, name="lesson"),
    path("learn/<slug:key>/<slug:name>", views.chapter, name="lesson-chapter"),
]
calls = [
    path("lessons", Lessons.as_view()),
    path("lessons/<slug:key>", Lesson.as_view()),
    path("lessons/<slug:key>/advance", Advance.as_view()),
]
