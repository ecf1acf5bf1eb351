"""Schemathesis, in this process: no call fails, and every answer is as the schema says."""

import re

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.security.rows import EVERYONE, Caller, route_of, rows, undone

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(site):
    """Each call is undone, so that every one of them meets the same site."""
    django = get_wsgi_application()

    def application(environ, start_response):
        with undone():
            answer = django(environ, start_response)
            connection.check_constraints()
        return answer

    connection.check_constraints()
    # As Django's own test client does, since the test's transaction must stay open.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema", application)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("examples", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_calls_never_fail_and_answer_as_described(site, schema, examples):
    callers, wrong, succeeded = {who: Caller(site, who) for who in EVERYONE}, {}, set()
    calls = [row for row in rows() if row.is_call and row.path != "/api/v1/schema"]
    assert len(calls) == len(list(schema.get_all_operations()))

    def send(row, case):
        # A player for the players' calls, and staff for the staff's.
        bearer = callers[(row.allowed or EVERYONE)[0]].headers
        answer = case.call(headers=bearer | {"Accept-Encoding": "identity"})
        if answer.status_code < 300:
            succeeded.add(str(row))
        try:
            case.validate_response(answer, checks=CHECKS)
        except FailureGroup as found:
            wrong.setdefault(str(row), f"{found.exceptions[0]!s:.200} {case.query} {case.body!a}")

    for row in calls:
        operation = schema[row.path.translate(str.maketrans("<>", "{}"))][row.method]
        pattern = re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", row.path)
        real = re.fullmatch(pattern, site.address(route_of()[row.path])).groupdict()
        sound = callers["player"].fields(row)
        if row.method == "GET":
            send(row, operation.Case(path_parameters=real, query=sound))
        elif not row.path.endswith("/import"):
            send(
                row, operation.Case(path_parameters=real, body=sound, media_type="application/json")
            )
        if operation.body or operation.query:
            for mode in GenerationMode:
                generate(operation.as_strategy(mode, path_parameters=real), examples, send, row)
    assert not wrong, "\n\n".join(f"{call}: {why}" for call, why in wrong.items())
    # Or else it would have shown only that refusals fit.
    assert len(succeeded) > 0.8 * len(calls)


def generate(cases, examples, send, row):
    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases)
    def run(case):
        send(row, case)

    run()
