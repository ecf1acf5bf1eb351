"""The link that invites a friend, which must work from their phone."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0", "::")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in THIS_MACHINE


def invitation(request: HttpRequest, code: str) -> str:
    path = reverse("room", args=[code])
    url = request.build_absolute_uri(path)
    if not is_local(url):
        return url
    port = urlsplit(url).port or 80
    on_the_wifi = (f"http://{host}:{port}" for host in settings.NETWORK_HOSTS)
    origins = [*settings.CSRF_TRUSTED_ORIGINS, *on_the_wifi]
    return origins[0] + path if origins else url
