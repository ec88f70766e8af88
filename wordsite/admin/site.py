"""Django's admin, without the parts that tell too much or that trust their input."""

from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.db import DataError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path
from django.utils.translation import gettext as _

from core.refusals import Refused

_LIST_OPTIONS = {"all", "e", "o", "p", "q", "_facets", "_popup", "_to_field"}
_FILTER_LOOKUPS = {"exact", "isnull", "isempty", "gte", "lt"}


class _Unreadable(Refused):
    status = 400

    def __init__(self, wording: str) -> None:
        super().__init__(wording, "unreadable")


class Site(admin.AdminSite):
    site_header = site_title = settings.SITE_NAME
    index_template = "admin/front.html"

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The stock form would bypass allauth's rate limits and second factors."""
        return secure_admin_login(super().login)(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """No "view on site": it gives any member of staff any row's address, token and all."""
        from wordsite.admin.health import health  # This class is made before the models are.

        stock = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        return [path("health/", self.admin_view(health), name="health"), *stock]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if "" in (request.GET.get("_to_field"), request.POST.get("_to_field")):
                raise _Unreadable(_("That request could not be understood."))
            if view.__name__ == "changelist_view":
                _check_list_request(request, view.__self__)
            try:
                return view(request, *args, **kwargs)
            except (OverflowError, DataError) as error:
                raise _Unreadable(_("A number or date in that request is out of range.")) from error

        return super().admin_view(checked, cacheable)


def _check_list_request(request: HttpRequest, pages: admin.ModelAdmin[Any]) -> None:
    """Django would let the address bar ask anything about any column, the bag included."""
    offered = {one if isinstance(one, str) else one[0] for one in pages.list_filter}  # type: ignore[index]
    for name in request.GET.keys() - _LIST_OPTIONS:
        column, *lookups = name.split("__")
        if column not in offered or not _FILTER_LOOKUPS.issuperset(lookups[-1:]):
            raise _Unreadable(_("This list has no such filter."))
    try:
        for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
            pages.opts.pk.run_validators(pages.opts.pk.to_python(key))
    except ValidationError:
        raise _Unreadable(_("The selection could not be read. Reload the page.")) from None
