"""The limit on how fast pages are asked for. Calls have their own."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import limits, standing
from accounts.views import too_many


class Limited(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: object
    ) -> HttpResponse | None:
        if standing.is_call(view):
            return None
        # Some open views must answer without the database, so nobody is looked up for them.
        if not standing.is_open(view) and request.user.pk:
            allowed = limits.PLAYERS_PAGES.allows(request.user.pk)
        else:
            allowed = limits.OTHER_PAGES.allows(limits.address(request))
        return None if allowed else too_many(request)
