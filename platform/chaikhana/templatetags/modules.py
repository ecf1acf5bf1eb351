"""`{% module "app/entry.js" %}`: load an ES module and all that it imports, in the `script` block.

Every page also gets its language's catalogue and `chaikhana/site.js`.

Static storage hashes file names but leaves imports as they are, so an import map sends each import
to its hashed file. An import is relative, a library's name, or a static path ("chaikhana/http.js").
The map also has each file named in `import.meta.resolve("./art.svg")`, and every module that
import(`./${name}/part.js`) could mean. Those modules wait to be asked for, but for the ones that
follow the entry in the tag.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from chaikhana import words

register = template.Library()

SITE = "chaikhana/site.js"
LIBRARIES = {
    "preact": "tables/vendor/preact.js",
    "preact/hooks": "tables/vendor/hooks.js",
    "htm": "tables/vendor/htm.js",
}
IMPORT = re.compile(r'^(?:import|(?:import|export)\b[^";()=]*?\bfrom)\s*"([^"]+)"', re.MULTILINE)
RESOLVED = re.compile(r'import\.meta\.resolve\("([^"]+)"\)')
DYNAMIC = re.compile(r"\bimport\(`(\.[^`$]*)\$\{\w+\}([^`$]*)`\)")


@register.simple_tag(takes_context=True)
def module(context: template.Context, entry: str = SITE, *expected: str) -> SafeString:
    return format_html(
        '<script defer fetchpriority="high" src="{}"></script>'
        '<script type="importmap" nonce="{}">{}',
        reverse("catalogue", args=[get_language(), words.version()]),
        str(context.get("csp_nonce", "")),
        _after_nonce(entry, expected),
    )


@cache
def _after_nonce(entry: str, expected: tuple[str, ...]) -> SafeString:
    entries = dict.fromkeys((entry, SITE))
    mapped = imports(SITE, lazy=True) | imports(entry, lazy=True)
    urls = {specifier: static(path) for specifier, path in mapped.items()}
    needed = {path for each in (*entries, *expected) for path in imports(each).values()}
    preloads = zip(map(static, sorted(needed.union(expected))))
    return format_html(
        "{}</script>{}{}",
        mark_safe(json.dumps({"imports": urls}).replace("<", "\\u003c")),
        format_html_join("", '<link rel="modulepreload" href="{}">', preloads),
        format_html_join("", '<script type="module" src="{}"></script>', zip(map(static, entries))),
    )


@cache
def imports(entry: str, lazy: bool = False) -> dict[str, str]:
    """The static path of each import that `entry` leads to, by its key in the import map."""
    found: dict[str, str] = {}
    unread = [entry]
    while unread:
        importer = unread.pop()
        for specifier in _specifiers(static_file(importer), lazy):
            key, path = specifier, LIBRARIES.get(specifier, specifier)
            if specifier.startswith("."):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
                key = f"{settings.STATIC_URL}{path}"
            if key not in found and path.endswith(".js"):
                unread.append(path)
            found[key] = path
    return found


def _specifiers(file: Path, lazy: bool) -> Iterator[str]:
    source = file.read_text(encoding="utf-8")
    yield from IMPORT.findall(source)
    if lazy:
        yield from RESOLVED.findall(source)
        for before, after in DYNAMIC.findall(source):
            for match in sorted(file.parent.glob(f"{before}*{after}")):
                yield f"./{match.relative_to(file.parent).as_posix()}"


def static_file(path: str) -> Path:
    file = finders.find(path)
    if not isinstance(file, str):
        raise FileNotFoundError(f"No static file is called {path}.")
    return Path(file)
