from datetime import datetime

from django.template import Context, Template
from django.template.loader import render_to_string


def test_a_part_that_is_the_same_is_drawn_once_a_page_and_never_kept_for_the_next():
    page = Template("{% load rows %}{% for n in ns %}{% same %}{{ n }}{% endsame %}{% endfor %}")
    assert [page.render(Context({"ns": ns})) for ns in ("<b", "cd")] == ["&lt;&lt;", "cc"]


def test_a_moment_is_written_in_utc():
    at = datetime.fromisoformat("2030-03-21T01:05:09+03:00")
    drawn = [render_to_string("parts/time.html", {"at": at, "date": day}) for day in (0, 1)]
    assert drawn == [
        '<time datetime="2030-03-21T01:05:09+03:00">2030-03-20 22:05 UTC</time>',
        '<time datetime="2030-03-21T01:05:09+03:00" data-date>2030-03-20</time>',
    ]
