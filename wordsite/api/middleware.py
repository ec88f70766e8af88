from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.api.errors import error_reply, is_for_api

URLCONF = "wordsite.api.urls"


class ApiMiddleware:
    """Sends the API's requests to its own URLs, with no cookie and so no session or CSRF.

    Those URLs import pydantic. Among the site's, every worker that words a link would too.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_for_api(request):
            return self.get_response(request)
        request.urlconf = URLCONF  # type: ignore[attr-defined]
        request.COOKIES = {}
        request.content_type = "application/json"  # Whatever `curl -d` calls it, it is no form.
        reply = self.get_response(request)
        if reply.status_code == 405:
            allowed = reply["Allow"]
            reply = error_reply(
                405, _("This address takes only %(methods)s.") % {"methods": allowed}
            )
            reply["Allow"] = allowed
        return reply
