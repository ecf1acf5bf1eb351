from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.refusal import BadInput
from games.engine.rules import Rules
from games.guides import pages
from games.guides.numbers import numbers
from games.guides.options import described
from games.rules import RULES

LONGEST_COMPLAINT = 240


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    entries = [
        render_to_string(template, _context(family[0], family, "guides/entry.html"))
        for template, family in pages.families().items()
    ]
    return render(request, "guides/index.html", {"entries": entries})


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    if key not in RULES:
        raise Http404
    try:
        rules = RULES[key](_seats(request.GET), _options(request.GET))
    except BadInput as error:
        refused = {"key": key, "complaint": str(error)[:LONGEST_COMPLAINT]}
        return render(request, "guides/impossible.html", refused, status=400)
    template = pages.template_of(type(rules))
    context = _context(rules, pages.families()[template], "guides/page.html")
    context["in_force"] = "seats" in request.GET or "options" in request.GET
    return render(request, template, context)


def _context(rules: Rules, family: list[Rules], frame: str) -> dict[str, Any]:
    return numbers(rules) | {
        "frame": frame,
        "rules": rules,
        "family": family,
        "options": described(rules),
    }


def _seats(query: QueryDict) -> int | None:
    try:
        return int(query.get("seats", "")) if "seats" in query else None
    except ValueError:
        raise BadInput(_("`seats` must be a whole number.")) from None


def _options(query: QueryDict) -> dict[str, Any]:
    try:
        return msgspec.json.decode(query.get("options", "{}"), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(_("`options` must be a JSON object.")) from None
