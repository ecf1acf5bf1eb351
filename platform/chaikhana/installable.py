"""What makes the site an app that a phone can install."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.tables.replica import release

FELT = "#12382c"
ICON_SIZES = (192, 512)


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"chaikhana/app/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ]
    app = {
        "id": reverse("home"),
        "name": "Chaikhana",
        "description": _("KonKan as it is played in the teahouses of Erbil."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "categories": ["games"],
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """From the root, since a service worker rules only the addresses below its own."""
    return render(request, "app/worker.js", {"release": release()}, "text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "app/offline.html")
