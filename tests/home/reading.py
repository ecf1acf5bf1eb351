import re

from django.utils.html import strip_tags


def plain(html):
    return re.sub(r"\s+", " ", strip_tags(html.replace("</dt>", " "))).strip()


def words(page, status=200):
    assert page.status_code == status
    return plain(page.text)
