from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema

from accounts.api import ErrorSerializer


def described[F: Callable[..., Any]](
    summary: str, answers: dict[Any, Any], body: Any = None, **more: Any
) -> Callable[[F], F]:
    """A call's entry in the OpenAPI schema, with the errors that every call may answer."""
    responses = {**answers, "4XX": ErrorSerializer, 503: ErrorSerializer}
    return extend_schema(summary=summary, request=body, responses=responses, **more)
