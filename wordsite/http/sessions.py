"""Reads the session cheaply, and saves it without letting a failure misreport the view's work."""

from datetime import datetime

from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db import Error
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from core.api.errors import is_for_api
from core.prepared import prepared
from wordsite.database.troubles import trouble_in
from wordsite.views.errors import unavailable


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    """Django's, read from the database for every request. The class's name salts what it signs."""

    def _get_session_from_db(self) -> Session | None:
        if not (session := _unexpired.first(self.session_key or "", timezone.now())):
            self._session_key = None
        return session


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's own takes any failure to save for a sign-out in another tab, and answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_for_api(request):  # Its player is a token's, and gets no session.
            return response
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, Error) as error:
            trouble = trouble_in(error)
            if not trouble and isinstance(error, Error):
                raise
            # A page that was only read is as good unsaved. A sign-in or a step on the way is not.
            was_read = request.method in ("GET", "HEAD") and "Location" not in response
            if trouble and not was_read:
                return unavailable(request, trouble)
            patch_vary_headers(response, ["Cookie"])
            return response
