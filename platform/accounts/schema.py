from collections.abc import Callable
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from accounts.api import ErrorSerializer


def described[F: Callable[..., Any]](
    summary: str, answers: dict[Any, Any], body: Any = None, **more: Any
) -> Callable[[F], F]:
    """A call's entry in the OpenAPI schema, with the errors that every call may answer."""
    responses = {**answers, "4XX": ErrorSerializer, 503: ErrorSerializer}
    return extend_schema(summary=summary, request=body, responses=responses, **more)


class Places(serializers.ListField):
    """A list of objects and nulls. Of a plain `ListField`, the schema would leave the nulls out."""


class PlacesSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Places

    def map_serializer_field(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        taken = auto_schema.resolve_serializer(self.target.child, direction).ref
        return {"type": "array", "items": {"oneOf": [taken, {"type": "null"}]}}
