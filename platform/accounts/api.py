"""What every call shares: how a body is read, and how an error is answered."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

import kombu.exceptions
import msgspec
import psycopg
import redis
from django import db
from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers, serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

logger = logging.getLogger(__name__)

DEEPEST = 16
RETRY_AFTER_OUTAGE = 1
OUTAGES = (
    db.OperationalError,
    db.InterfaceError,
    psycopg.OperationalError,
    redis.ConnectionError,
    redis.TimeoutError,
    kombu.exceptions.OperationalError,
)


class Problem(exceptions.APIException):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message, code)
        self.status_code, self.code, self.message = status, code, message


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs; it never changes.")
    message = serializers.CharField(help_text="For people.")


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        too_deep = _("The body is nested too deeply.")
        try:
            data = msgspec.json.decode(body, type=dict[str, Any])
        except RecursionError:
            raise Problem(400, "malformed", too_deep) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            message = _("The body must be a JSON object in UTF-8: %s.") % error
            raise Problem(400, "malformed", message) from None
        if _is_deeper(data, DEEPEST):
            raise Problem(400, "malformed", too_deep)
        return data


class AlwaysJSON(DefaultContentNegotiation):
    """curl and urllib call a body a form unless they are told otherwise."""

    def select_parser(
        self, request: Request, parsers: Iterable[parsers.BaseParser]
    ) -> parsers.BaseParser:
        return JSONParser()


def valid(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def answer_error(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """`{"code", "message"}` for every error that is not a bug."""
    problem = _as_problem(error)
    if problem is None:
        return None
    response = Response({"code": problem.code, "message": problem.message}, problem.status_code)
    if problem.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    if wait := RETRY_AFTER_OUTAGE if problem.status_code == 503 else getattr(error, "wait", None):
        response["Retry-After"] = str(wait)
    return response


def _as_problem(error: Exception) -> Problem | None:
    if isinstance(error, OUTAGES):
        logger.warning("A call met an outage.", exc_info=error)
        return Problem(503, "unavailable", _("The server is recovering. Try again in a moment."))
    match error:
        case Problem():
            return error
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return Problem(413, "too_large", _("A body has at most %d bytes.") % limit)
        case Http404():
            return Problem(404, "not_found", _("There is nothing at this address."))
        case PermissionDenied():
            return _as_problem(exceptions.PermissionDenied())
        case exceptions.ValidationError():
            return Problem(400, "invalid", " ".join(_complaints(error.detail)))
        case exceptions.APIException():
            code = getattr(error.detail, "code", None) or error.default_code
            return Problem(error.status_code, code, str(error.detail))
    return None


def _complaints(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            general = name == api_settings.NON_FIELD_ERRORS_KEY
            yield from _complaints(inner, field if general else f"{field}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _complaints(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inside)
