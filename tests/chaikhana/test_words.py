"""The catalogues, and how a reader's language is chosen."""

import os
import re
import shutil
from collections import Counter

import polib
import pytest
from django.core.management import call_command

from accounts import tokens
from accounts.models import Player
from chaikhana import words
from chaikhana.management.commands.words import NOT_SOURCE
from tests.games.tables.world import World

CATALOGUES = [
    f"{language}/LC_MESSAGES/{domain}.po"
    for language in ("ar", "ckb", "es")
    for domain in ("django", "djangojs")
]
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd]|\{\w+\}")
TAG = re.compile(r"<[^>]+>")


def read(name, root=words.LOCALES):
    return polib.pofile(str(root / name))


def test_no_message_is_missing_or_stale_and_the_compiled_ones_are_current(
    settings, monkeypatch, pytestconfig, tmp_path
):
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs GNU gettext on PATH.")
    # Django leaves scratch files beside the source, which a server that is starting would collect.
    skipped = shutil.ignore_patterns(".*", "__pycache__", *NOT_SOURCE)
    copy = shutil.copytree(pytestconfig.rootpath, tmp_path / "checkout", ignore=skipped)
    settings.LOCALE_PATHS = [fresh := copy / words.LOCALES.relative_to(pytestconfig.rootpath)]
    with monkeypatch.context() as patch:
        patch.setattr(words, "LOCALES", fresh)
        call_command("words", verbosity=0)
    for name in CATALOGUES:
        ours, wanted = (
            {(e.msgctxt, e.msgid, e.msgid_plural) for e in read(name, root)}
            for root in (words.LOCALES, fresh)
        )
        assert not ours ^ wanted, "Run `manage.py words`."
        compiled = name.replace(".po", ".mo")
        assert (words.LOCALES / compiled).read_bytes() == (fresh / compiled).read_bytes(), compiled


@pytest.mark.parametrize("name", CATALOGUES)
def test_every_message_is_translated_with_its_placeholders_and_markup(name):
    catalogue = read(name)
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert len(catalogue) > 100
    for entry in catalogue:
        assert entry.translated(), entry.msgid
        source = entry.msgid_plural or entry.msgid
        wanted = set(PLACEHOLDER.findall(source))
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(PLACEHOLDER.findall(text)) <= wanted, source
            assert Counter(TAG.findall(text)) == Counter(TAG.findall(source)), source
            assert text.count("%%") * 2 + len(re.findall(r"%[(sd]", text)) == text.count("%") or (
                "%" in PLACEHOLDER.sub("", source)
            ), source
        # A plural form may spell its number out, but the last never does.
        last = entry.msgstr_plural[forms - 1] if entry.msgid_plural else entry.msgstr
        assert set(PLACEHOLDER.findall(last)) == wanted, source


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "language", "direction"),
    [
        ("ckb-IQ,en;q=0.5", "ckb", "rtl"),
        ("ku-Arab-IQ", "ckb", "rtl"),
        ("ar-IQ", "ar", "rtl"),
        ("es-MX", "es", "ltr"),
        ("de,ar;q=0.8", "ar", "rtl"),
        ("de", "en", "ltr"),
    ],
)
def test_the_language_follows_the_browser_until_it_is_switched(client, asked, language, direction):
    headers = {"Accept-Language": asked}
    assert f'<html lang="{language}" dir="{direction}"' in client.get("/", headers=headers).text
    switched = client.post("/language", {"language": "es", "next": "/rules"}, headers=headers)
    assert switched.url == "/rules"
    home = client.get("/", headers=headers).text
    assert "Principiante" in home
    assert "Experto" in home


@pytest.mark.django_db
def test_a_refusal_comes_in_the_callers_language_with_the_same_code(client, monkeypatch):
    world = World(monkeypatch)
    world.start()
    token = tokens.issue(Player.objects.get(seats__number=0))
    answers = [
        client.post(
            f"/api/v1/tables/{world.table}/moves",
            {"seq": world.view()["seq"], "move": "discard Q99"},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}", "Accept-Language": language},
        ).json()
        for language in ("en", "es", "ar", "ckb")
    ]
    assert {answer["code"] for answer in answers} == {"unknown_piece"}
    assert len({answer["message"] for answer in answers}) == 4
    assert ["tile" in answer["message"] for answer in answers] == [True, False, False, False]
