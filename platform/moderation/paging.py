"""Lists in the API, a page at a time and never counted."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import valid

PAGE_SIZE = 25
LAST_PAGE = 400

type Shape = type[serializers.Serializer[Any]]


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=LAST_PAGE, default=1)


def asked(request: Request) -> int:
    return int(valid(PageSerializer(data=request.query_params))["page"])


def cut[Row](rows: QuerySet[Any, Row], page: int) -> tuple[list[Row], bool]:
    """The page's rows, and whether there are more."""
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE


def answer(name: str, rows: QuerySet[Any], shape: Shape, page: int) -> Response:
    found, more = cut(rows, page)
    return Response({name: shape(found, many=True).data, "more": more})


def page_of(name: str, shape: Shape) -> serializers.Serializer[Any]:
    fields = {name: shape(many=True), "more": serializers.BooleanField()}
    return inline_serializer(
        f"PageOf{shape.__name__}{name.title()}".replace("Serializer", ""), fields
    )
