"""The admin's change lists, one for each of the desk's listings."""

from collections.abc import Iterator
from typing import Any

from django.contrib.admin import AdminSite, ShowFacets, SimpleListFilter
from django.db.models import Model
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from accounts.authentication import signed_in
from moderation import paging
from moderation.desk.lists import Listing, Rows


class Uncounted(InfinitePaginator):
    count = paging.PAGE_SIZE * paging.LAST_PAGE


class Tabs(SimpleListFilter):
    title = parameter_name = "show"
    template = "admin/parts/tabs.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        self.listing: Listing = model_admin.listing
        return [(key, tab.label) for key, tab in self.listing.tabs.items()]

    def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
        self.tab = self.listing.chosen(self.value(), request.GET.get("q", ""))
        return self.listing.shown(queryset, self.tab)

    def choices(self, changelist: Any) -> Iterator[Any]:
        for key, label in self.lookup_choices:
            address = changelist.get_query_string({self.parameter_name: key})
            yield {"selected": key == self.tab, "query_string": address, "display": label}


class ListingAdmin(ModelAdmin):
    """It only lists. Every change is an act, whose service writes the audit entry."""

    actions = None
    list_filter = [Tabs]
    list_per_page = paging.PAGE_SIZE
    paginator = Uncounted
    show_facets = ShowFacets.NEVER
    show_full_result_count = False
    change_list_template = "admin/listing.html"

    def __init__(self, model: type[Model], site: AdminSite, listing: Listing) -> None:
        super().__init__(model, site)
        self.listing = listing
        self.row_template = f"admin/rows/{listing.name}.html"

    def get_queryset(self, request: HttpRequest) -> Rows:
        return self.listing.rows(signed_in(request))

    def get_search_results(
        self, request: HttpRequest, queryset: Rows, search_term: str
    ) -> tuple[Rows, bool]:
        return self.listing.found(queryset, search_term), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """The admin would filter by any column, and so spell out a secret to a patient guesser."""
        return lookup == Tabs.parameter_name

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """The site has checked the role."""
        return True

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission
