"""The answers that belong to no app: health, the API's schema, and errors."""

from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import translation
from django.views import defaults
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from chaikhana.services.probes import valkey_fault

A_YEAR = 365 * 24 * 60 * 60


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    parts = {"database": _database_answers(), "valkey": not valkey_fault(settings.REDIS_URL)}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@never_cache
@require_safe
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({})


@never_cache
@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    """People can move without Valkey, so its loss must not take a node out of service."""
    answers = _database_answers()
    return JsonResponse({"database": answers}, status=200 if answers else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    return True


@require_safe
@cache_control(public=True, max_age=A_YEAR, immutable=True)
def catalogue(request: HttpRequest, language: str, version: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["chaikhana"])(request)


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer]
    throttle_classes = [limits.by_address(limits.Limit(rate=1, burst=60))]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(_schema())


@cache
def _schema() -> Any:
    """It takes about a second to build, and anyone may ask for it."""
    with translation.override(settings.LANGUAGE_CODE):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "This server does not answer to that name. Its operator can set CHAIKHANA_HOSTS."
        return _error(400, "unknown_host", advice)
    if _is_call(request):
        return _error(400, "bad_request", "That request could not be read.")
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_call(request):
        return _error(404, "not_found", "There is no such call. /api/v1/schema lists them.")
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_call(request):
        return _error(500, "server_error", "Something went wrong on the server.")
    return defaults.server_error(request)


def _is_call(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _error(status: int, code: str, message: str) -> HttpResponse:
    return JsonResponse({"code": code, "message": message}, status=status)
