"""Each field of each row in access.txt, and each part of its address, is replaced by junk."""

import itertools
import re

import pytest

from tests.security.rows import EVERYONE, Caller, rows
from tests.support.site import browser_of

TEXTS = ["a\x00b", "9" * 5000, "\ud800", "-1", str(2**63), "²", "", "\r\nX: y", "/\\a", "NaN", "%"]
VALUES = [*TEXTS, [["a"]], {"a": {}}, None, True, 1e308, 10**30, ["a\x00"], {"\x00": 10**30}]
IN_A_PATH = ["a\x00b", "9" * 30, "z" * 5000, "\u202e\n"]
HEADERS = [
    {"Cookie": 'sessionid="abcdefgh\\000ijkl"'},
    {"Cookie": 'csrftoken="\\000"; device="\\000\\377"; messages=x; django_language="\\000"'},
    {"Authorization": "Bearer \xff\xfe", "Accept-Language": "a;q=1e999," * 200},
    {"Accept": "\xff/;q=x", "Origin": "http://[", "Referer": "http://[", "If-Match": '"'},
]
CONTENT_TYPES = ["multipart/form-data", "text/plain; charset=x", "text/plain; charset=utf-16"]
CONTENT_TYPES += ["multipart/form-data; boundary=a", "application/x-www-form-urlencoded; charset=x"]


@pytest.mark.parametrize("tries", [1, pytest.param(len(VALUES), marks=pytest.mark.slow)])
def test_junk_is_never_an_error_of_the_servers(site, tries):
    callers, wrong = {who: Caller(site, who) for who in EVERYONE}, []
    values, parts = itertools.cycle(VALUES), itertools.cycle(IN_A_PATH)
    for row in rows():
        caller = callers[(row.allowed or EVERYONE)[0]]
        sound = caller.fields(row)
        junk = [
            {"fields": sound | {name: value}}
            for name in sound
            for value in (TEXTS[0], *itertools.islice(values, tries))
        ]
        in_paths = min(tries, len(IN_A_PATH)) if "<" in row.path else 0
        junk += [dict.fromkeys(site.ids, part) for part in itertools.islice(parts, in_paths)]
        for each in junk:
            answer = caller.send(row, **each)
            if answer.status_code >= 500 or (answer.status_code >= 400 and answer.wrote):
                changed = {k: v for k, v in each.get("fields", each).items() if sound.get(k) != v}
                shown = re.sub(r"(.)\1{40,}", r"\1...", ascii(changed))[:80]
                wrong.append(f"{row} {shown}: {answer.status_code} {answer.exc_info!r:.200}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/", "/sign-in", "/api/v1/me", "/api/v1/tokens", "/nothing"])
def test_junk_in_headers_is_no_error_either(address):
    for headers, method in itertools.product(HEADERS, ["GET", "POST"]):
        client = browser_of(None, enforce_csrf_checks=True)
        assert client.generic(method, address, headers=headers).status_code < 500
    for kind in CONTENT_TYPES:
        assert browser_of(None).generic("POST", address, b"--a\r\n\xff=", kind).status_code < 500
