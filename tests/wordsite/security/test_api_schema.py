"""schemathesis finds no 500, and no reply outside the schema. SCHEMA_TRIES searches further."""

import os
from collections import defaultdict

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connections
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from core.limits import LocalLimit
from tests.wordsite.security.api_access import api_access_table, api_tour, program_of
from tests.wordsite.security.world import undone

pytestmark = pytest.mark.one_database

TRIES = int(os.environ.get("SCHEMA_TRIES", 6))  # of each kind, for each endpoint
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(world, monkeypatch):
    """Of the site's WSGI application, kept inside the test's transaction."""
    monkeypatch.setattr(LocalLimit, "spend", lambda limit, sender: None)
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())


def test_generated_requests_get_only_replies_in_the_schema(world, schema):
    schema.validate()
    table, statuses = api_access_table(), defaultdict(set)

    def send(call, case):
        secret = program_of(world, min(table[call.name])).secret
        with undone():
            headers = {"Authorization": f"Bearer {secret}", "Accept-Encoding": "identity"}
            reply = case.call(headers=headers)
        case.validate_response(reply, checks=CHECKS)
        statuses[call.name].add(reply.status_code)

    for call in api_tour(world):
        operation = schema[call.route][call.method]
        known = {name: one for name, one in call.arguments.items() if f"{{{name}}}" in call.route}
        part = "body" if operation.body else "query"
        send(call, operation.Case(path_parameters=known, **{part: call.fields}))
        takes_input = known or operation.body or len(operation.query)
        for mode in GenerationMode if takes_input else ():
            search(operation.as_strategy(generation_mode=mode), call, known, send)

    # Each endpoint's own reply has been checked, and not only its errors.
    assert [name for name in table if min(statuses[name]) >= 300] == ["check_in"]
    assert {400, 404, 409, 422} <= set().union(*statuses.values())


def search(cases, call, known, send):
    @settings(max_examples=TRIES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases)
    def each(case):
        send(call, case)
        if known and (case.query or call.fields):  # Or nearly all would stop at a 404.
            case.path_parameters = known
            send(call, case)

    each()
