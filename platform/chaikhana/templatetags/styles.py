"""`{% inline_styles "app/a.css" ... %}`: style sheets in the page itself, with their `@import`s.

On a slow line each request costs a round trip, and a table has a dozen small sheets. They must
name no other file by `url()`, which would be relative to the page.
"""

import posixpath
import re
from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from chaikhana.templatetags.modules import static_file

register = template.Library()

IMPORT = re.compile(r'@import "([^"]+)";')
COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)


@register.simple_tag(takes_context=True)
def inline_styles(context: template.Context, *paths: str) -> SafeString:
    nonce = str(context.get("csp_nonce", ""))
    return format_html('<style nonce="{}">{}</style>', nonce, mark_safe("".join(map(_text, paths))))


@cache
def _text(path: str) -> str:
    source = COMMENT_OR_INDENT.sub("", static_file(path).read_text(encoding="utf-8"))
    folder = posixpath.dirname(path)
    return IMPORT.sub(lambda found: _text(posixpath.normpath(f"{folder}/{found[1]}")), source)
