"""The schema as a page shows it. It is for programmers, and stays in English."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from core.api.errors import ROOT
from wordsite.api.schema import ERRORS, document

_Schema = dict[str, Any]
_LIMITS = {"minimum": "from {}", "maximum": "up to {}", "exclusiveMaximum": "below {}"}
_LIMITS |= {"maxLength": "at most {} characters", "maxItems": "at most {}"}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    type: SafeString
    notes: list[str]
    text: SafeString


@dataclass(frozen=True, slots=True)
class Endpoint:
    id: str
    method: str
    path: str
    summary: str
    paragraphs: list[SafeString]
    scope: str
    query: list[Field]
    body: list[Field]
    replies: list[tuple[str, SafeString]]


@dataclass(frozen=True, slots=True)
class Shape:
    name: str
    text: SafeString
    fields: list[Field]


@dataclass(frozen=True, slots=True)
class Reference:
    sections: list[tuple[str, list[Endpoint]]]
    errors: list[tuple[int, SafeString]]
    shapes: list[Shape]


@cache
def reference() -> Reference:
    sections: dict[str, list[Endpoint]] = {}
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            sections.setdefault(operation["tags"][0], []).append(_endpoint(method, path, operation))
    named = document()["components"]["schemas"]
    shapes = {
        name: Shape(name, _text(one.get("description", "")), _fields(one))
        for name, one in sorted(named.items())
        if "properties" in one
    }
    endpoints = [endpoint for section in sections.values() for endpoint in section]
    # A request's body is spelled out at its endpoint, so only what is linked to is listed.
    linked = set(re.findall(r'#shape-(\w+)"', repr([endpoints, shapes]))) | {"Error"}
    errors = [(status, _text(meaning)) for status, meaning in ERRORS.items()]
    return Reference(list(sections.items()), errors, [shapes[name] for name in sorted(linked)])


def _endpoint(method: str, path: str, operation: _Schema) -> Endpoint:
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    query = [one for one in operation["parameters"] if one["in"] == "query"]
    return Endpoint(
        id=operation["operationId"],
        method=method.upper(),
        path="/" + path.removeprefix(ROOT),
        summary=operation["summary"],
        paragraphs=[_text(one) for one in operation.get("description", "").split("\n\n") if one],
        scope=operation["security"][0]["Bearer"][0],
        query=[_field(one["name"], one["schema"], sent=one["required"]) for one in query],
        body=_fields(_resolved(body["schema"]), is_sent=True) if body else [],
        replies=[
            (status, _reply(reply))
            for status, reply in operation["responses"].items()
            if "$ref" not in reply
        ],
    )


def _reply(reply: _Schema) -> SafeString:
    forms = []
    for media_type, content in reply.get("content", {}).items():
        item = content["schema"]
        item = item.get("properties", {}).get("data", {}).get("contentSchema", item)
        if media_type == "application/json":
            forms.append(_type(item))
        elif "$ref" in item:
            forms.append(format_html("<code>{}</code> of {}", media_type, _type(item)))
        else:
            forms.append(format_html("<code>{}</code>", media_type))
    return mark_safe(", or ".join(forms) or "No content")


def _fields(schema: _Schema, *, is_sent: bool = False) -> list[Field]:
    return [
        _field(name, one, sent=name in schema.get("required", ()) if is_sent else None)
        for name, one in schema["properties"].items()
    ]


def _field(name: str, schema: _Schema, sent: bool | None) -> Field:
    """`sent` says whether a request must have it, and is None in a reply."""
    notes = [wording.format(schema[key]) for key, wording in _LIMITS.items() if key in schema]
    if sent:
        notes.insert(0, "required")
    elif sent is not None and schema.get("default") not in (None, ""):
        notes.append(f"default {json.dumps(schema['default'])}")
    return Field(name, _type(schema), notes, _text(schema.get("description", "")))


def _type(schema: _Schema) -> SafeString:
    if "$ref" in schema:
        name, target = schema["$ref"].rpartition("/")[2], _resolved(schema)
        if "properties" not in target:
            return _type(target)
        if set(target["properties"]) == {"items", "next"}:
            item = _type(target["properties"]["items"]["items"])
            return format_html('<a href="#paging">page</a> of {}', item)
        return format_html('<a href="#shape-{0}">{0}</a>', name)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return mark_safe(" or ".join(map(_type, options)))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return mark_safe(" | ".join(format_html("<code>{}</code>", one) for one in values))
    if "items" in schema:
        return format_html("list of {}", _type(schema["items"]))
    if isinstance(each := schema.get("additionalProperties"), dict):
        return format_html("map to {}", _type(each))
    return escape(schema.get("format") or schema.get("type", "anything"))


def _resolved(schema: _Schema) -> _Schema:
    found: _Schema = document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return found


def _text(markdown: str) -> SafeString:
    """Descriptions use no more of Markdown than `code`."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(markdown)))
