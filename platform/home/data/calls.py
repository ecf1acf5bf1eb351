"""`GET me/export` and `POST me/deletion`."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.schema import described
from accounts.standing import open_to_banned
from home.data import archive, deletion


class PartSerializer(serializers.Serializer[Any]):
    part = serializers.IntegerField(
        min_value=1, default=1, help_text="The header `Chaikhana-Parts` says how many there are."
    )


class DeletionSerializer(serializers.Serializer[Any]):
    confirm = serializers.CharField(
        trim_whitespace=False, help_text=f"Your password; from a guest, `{deletion.WORD}`."
    )


@open_to_banned
class Export(APIView):
    @described(
        "All your data, with the records of your finished matches",
        {(200, "application/zip"): OpenApiTypes.BINARY},
        parameters=[PartSerializer],
    )
    def get(self, request: Request) -> HttpResponse:
        part = valid(PartSerializer(data=request.query_params))["part"]
        return archive.download(signed_in(request), part)


@open_to_banned
class Deletion(APIView):
    @described("Delete your account, for good", {204: None}, DeletionSerializer)
    def post(self, request: Request) -> Response:
        player = signed_in(request)
        deletion.confirm(player, valid(DeletionSerializer(data=request.data))["confirm"])
        deletion.delete(player.pk)
        return Response(status=204)
