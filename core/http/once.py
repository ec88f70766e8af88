"""Makes every form act once: the same form, sent again, gets the answer that the first one got.

Django masks the CSRF token anew for each page, so the token names the page that a form came from.
A form that acted answers with a redirect, and only that is kept. One that was refused changed
nothing, and is simply run again. A move carries the step that it was made against instead.
"""

import logging
import os
import secrets
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import file_digest

import psutil
from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from core.cache import shared

_log = logging.getLogger(__name__)

_KEPT_SECONDS = 120
_LONGEST_REQUEST = 30  # After that, even a process on another machine is taken to have died.
_POLL_SECONDS = 0.05
_COOKIES = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
_THIS_START = secrets.token_hex(8)  # In a container, a new start often has the old process ids.


@dataclass(frozen=True)
class _Answer:
    contents: str
    response: HttpResponse
    # The cookies that the browser had before the answer, and after it. Nobody else may have it.
    browsers: tuple[str, str]


class OnceMiddleware:
    """Stands outside the session and CSRF, as a repeat needs the cookies that those have set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (form := _form_of(request)):
            return self.get_response(request)
        page, contents = form
        if answer := _claim(page, contents):
            ours = _browser(request.COOKIES) in answer.browsers
            return answer.response if ours else self.get_response(request)
        response = self.get_response(request)
        try:
            if response.status_code in {302, 303} or "HX-Redirect" in response:
                cache.set(f"answered:{page}", _answer(request, contents, response), _KEPT_SECONDS)
            cache.delete(f"answering:{contents}")
        except Error as error:
            _log.warning("A form's answer was not kept: %s", error)
        return response


def _form_of(request: HttpRequest) -> tuple[str, str] | None:
    """Digests of the page that a form came from, and of all that it holds."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    if len(token) != CSRF_TOKEN_LENGTH:
        return None
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, file_digest(upload, "sha256").hexdigest()))
            upload.seek(0)
    return _digest(token), _digest(request.get_full_path(), sorted(request.POST.lists()), files)


def _claim(page: str, contents: str) -> _Answer | None:
    """The answer that this form has had, or None once it is this request's to answer."""
    key, claimant = f"answering:{contents}", f"{_THIS_START} {os.getpid()} {socket.gethostname()}"
    while not cache.add(key, claimant, _LONGEST_REQUEST):
        if isinstance(other := cache.get(key), str) and _has_died(other):
            shared.delete_if(key, other)
        else:
            time.sleep(_POLL_SECONDS)
    # A page keeps only its last answer, so going Back and choosing as before does act.
    answer: _Answer | None = cache.get(f"answered:{page}")
    if not answer or answer.contents != contents:
        return None
    cache.delete(key)
    return answer


def _has_died(claimant: str) -> bool:
    """Whether that is a process of this machine which no longer runs."""
    start, pid, machine = claimant.split(" ", 2)
    if machine != socket.gethostname():
        return False
    return start != _THIS_START if int(pid) == os.getpid() else not psutil.pid_exists(int(pid))


def _answer(request: HttpRequest, contents: str, response: HttpResponse) -> _Answer:
    copy = HttpResponse(status=response.status_code, headers=dict(response.headers))
    copy["Content-Length"] = "0"
    copy.cookies = response.cookies
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    return _Answer(contents, copy, (_browser(request.COOKIES), _browser(after)))


def _browser(cookies: dict[str, str]) -> str:
    return _digest(*(cookies.get(name, "") for name in _COOKIES))


def _digest(*parts: object) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac("core.http.once", ascii(parts), algorithm="sha256").hexdigest()
