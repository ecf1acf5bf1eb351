from typing import Any

from rest_framework import serializers as fields

Shape = fields.Serializer[Any]


class LessonChapterSerializer(Shape):
    key = fields.CharField()
    title = fields.CharField()
    passed = fields.BooleanField()


class LessonSerializer(Shape):
    key = fields.CharField(help_text="The key of the rules that it teaches.")
    title = fields.CharField()
    mode = fields.CharField(help_text="The queue in which to play that game.")
    chapters = LessonChapterSerializer(many=True)


class LessonsSerializer(Shape):
    lessons = LessonSerializer(many=True)


class LessonStartSerializer(Shape):
    chapter = fields.CharField(
        default="", allow_blank=True, max_length=40, help_text="Without it, carry on."
    )


class LessonStepSerializer(Shape):
    seq = fields.IntegerField(help_text="The table's `seq` at which it begins.")
    until = fields.IntegerField(help_text="The last `seq` at which it is shown.")
    kind = fields.CharField(help_text="`read`, `play`, `try` (it is refused) or `watch`.")
    text = fields.CharField()
    how = fields.CharField(help_text="How to make the move on the page.")
    move = fields.CharField()
    groups = fields.ListField(child=fields.CharField(), help_text="To group on the rack.")
    pieces = fields.CharField(help_text="To point at.")
    places = fields.CharField(help_text="To point at.")


class LessonPlaceSerializer(Shape):
    lesson = fields.CharField()
    chapter = fields.CharField()
    title = fields.CharField()
    next = fields.CharField(allow_null=True, help_text="The chapter after it.")
    table = fields.CharField()
    seq = fields.IntegerField()
    strayed = fields.BooleanField(help_text="The table has left the script: start it again.")
    rack = fields.ListField(child=fields.CharField(), help_text="The first hand, in groups.")
    steps = LessonStepSerializer(many=True)
