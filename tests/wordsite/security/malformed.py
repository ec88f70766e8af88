"""Values that no page of ours would send, and where to put them in a request."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

NUMBERS = ["-1", "0", "1.5", "1e400", "nan", "²", "٣", "9" * 5000]
NUMBERS += [str(n) for n in (2**15, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30)]
DATES = ["0001-01-01", "9999-12-31", "0001-01", "9999-12", "2026-02-30", "9999-W52-7"]
DATES += ["0001-01-01 00:00:00+14:00", "9999-12-31 23:59:59-12:00"]
TEXTS = ["", " ", "a\0b", "a\r\nBcc: b", "x" * 300, "x" * 20_000, "ß" * 15, "ﷺ" * 30, "İıǅ"]
TEXTS += ["\u202e\u200b", "e" + "\u0301" * 40, "🀄\uffff", "%s%(x)s{0}", "'\"\\<b>", "../..", "?*("]
TEXTS += ["[]", "null", '{"id": 1}', "http://[", "//[::1", "a@[", "a:b:c", "H8=ß", "A-999=A"]
VALUES = NUMBERS + DATES + TEXTS

# Each goes as it is into the WSGI environment.
HEADERS = [
    *({name: value} for value in ("", "http://[", "\xff\xfe", "a," * 3000) for name in (
        "HTTP_ACCEPT", "HTTP_ACCEPT_ENCODING", "HTTP_ACCEPT_LANGUAGE", "HTTP_HOST", "HTTP_ORIGIN",
        "HTTP_REFERER", "HTTP_USER_AGENT", "HTTP_X_FORWARDED_FOR", "HTTP_X_CSRFTOKEN",
        "HTTP_HX_CURRENT_URL", "HTTP_TRIGGERING_EVENT", "HTTP_IF_NONE_MATCH", "CONTENT_LENGTH",
    )),
    *({"CONTENT_TYPE": kind} for kind in (
        "", "application/json", "multipart/form-data", "multipart/form-data; boundary=\xff",
        "text/plain; a*=b", "text/plain; a*=nonsense''%ff",
    )),
    *({"CONTENT_TYPE": f"text/plain; charset={charset}"} for charset in (
        "hex", "rot13", "idna", "undefined", "utf-7", "utf-16", "a\0",
    )),
]  # fmt: skip
COOKIES = [
    f"{name}={value}"
    for name in ("sessionid", "csrftoken", "messages", "tz", "django_language")
    for value in ('"12345678\\000"', "%00", "\xff\xfe" * 9, "../../etc", "a:b:c", "x" * 4000)
]


@contextmanager
def fields_read():
    """The names that the site looks for in queries and forms, so that none has to be listed."""
    names = {}

    def spy(method):
        def spying(self, name, *arguments, **options):
            names[name] = None
            return getattr(MultiValueDict, method)(self, name, *arguments, **options)

        return spying

    spies = {method: spy(method) for method in ("__getitem__", "__contains__", "getlist")}
    with patch.multiple(QueryDict, **spies):
        yield names


def spoilt(stop, part, name, value):
    """`stop` with `value` in one field of its "query" or "form", or in one of its "arguments"."""
    changed = getattr(stop, part).copy()
    if value is None:
        changed.pop(name, None)
    else:
        changed[name] = value
    return replace(stop, **{part: changed})


def any_value(random, part):
    """Also a missing field, a repeated one, or a file where text belongs."""
    value = random.choice(VALUES)
    if part == "arguments" or random.random() < 0.85:
        return value
    file = SimpleUploadedFile("a.csv", value.encode()) if part == "form" else value
    return random.choice([None, [value, random.choice(VALUES)], file])
