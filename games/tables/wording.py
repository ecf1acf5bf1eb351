"""The engine's sentences, in the reader's language."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request, gettext

from games.engine.refusal import Reason, Refusal


def said(reason: Reason, details: Mapping[str, object]) -> str:
    return gettext(reason.phrase(details)).format(**details)


def message(refusal: Refusal) -> str:
    return said(refusal.reason, refusal.details)


def shown(refusal: Refusal) -> dict[str, str]:
    return {"code": refusal.code, "message": message(refusal)}


def language_of(scope: Mapping[str, Any]) -> str:
    """The language that a socket's pages are in."""
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return get_language_from_request(request)
