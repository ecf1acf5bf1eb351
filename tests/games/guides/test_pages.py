import html
import json
import re
from itertools import product

import pytest
from django.template import engines
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec import inspect

from games.engine.refusal import BadInput
from games.guides import pages
from games.rules import RULES

MISSING = "NO-SUCH-VARIABLE"


@pytest.fixture(autouse=True)
def _missing_variables_show(monkeypatch):
    monkeypatch.setattr(engines["django"].engine, "string_if_invalid", MISSING)


def get(client, key, seats=None, **options):
    query = {"seats": seats, "options": json.dumps(options)} if seats else {}
    return client.get(reverse("rules", args=[key]), query)


def text(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("</d", " </d"))).split())


def settings_of(variant):
    """The usual options, and each other value of each option, at every table that allows it."""
    changes = [{}]
    for field in inspect.type_info(variant.options_shape).fields:
        kinds = getattr(field.type.type, "types", [field.type.type])
        for kind in kinds:
            values = getattr(kind, "values", None) or [getattr(kind, "le", None)]
            values = [True, False] if isinstance(kind, inspect.BoolType) else values
            changes += [{field.name: value} for value in values if value != field.default]
    for seats, options in product(variant.seat_counts, changes):
        try:
            variant(seats, options)
        except BadInput:
            continue
        yield seats, options


@pytest.mark.parametrize("key", RULES)
def test_the_engine_agrees_with_every_example_at_every_table(client, key):
    for seats, options in [(None, {}), *settings_of(RULES[key])]:
        response = get(client, key, seats, **options)
        assert response.status_code == 200
        assert MISSING not in response.text, (seats, options)
        assert " None" not in text(response), (seats, options)
        assert response.text.count('<figure class="example">') >= 8
        assert ("The rules in force" in response.text) == bool(seats)


@pytest.mark.parametrize("key", RULES)
def test_a_page_has_every_part_and_its_links_lead_somewhere(client, key):
    page = get(client, key).text
    assert f"<h1>{RULES[key].title}</h1>" in page
    assert "marks our own ruling" in page
    assert "options change this example" not in page
    assert " style=" not in page
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= set(re.findall(r'id="([\w-]+)"', page))
    assert not re.search(r"</h2>\s*</section>", page)


def test_the_index_links_to_every_rule_set(client):
    page = client.get(reverse("rules-index")).text
    assert set(re.findall(r'href="/rules/([\w-]+)"', page)) == set(RULES)
    assert MISSING not in page


def test_a_variant_with_no_template_uses_its_nearest_ancestors():
    class Local(RULES["hand-saudi"]):
        key = "local"

    assert pages.template_of(Local) == "guides/games/hand.html"


@pytest.mark.parametrize(
    ("key", "seats", "options", "said", "unsaid"),
    [
        ("erbil", None, {}, "200 to 399", "A KonKan-10 collects"),
        ("erbil", 2, {}, "100 to 199", "Your partner is open"),
        ("erbil", 4, {"rounds": 3}, "After round 3,", "After round 7"),
        ("erbil", 4, {"konkan_surcharge": True}, "100 + tiles in hand", "One opponent is open"),
        ("turbo", None, {}, "To open 61 After your partner 41", "Xarbat"),
        ("sulaymaniyah", None, {}, "200 to 599", "You have one lock"),
        ("konkan", 4, {"partners": True}, "Out at 202", "Out at 101"),
        ("konkan", 2, {"konkan_bonus": False}, "with a Konkan 0", "have one lock"),
        ("hand", None, {}, "Joker in hand 15", "That is for the first player"),
        ("hand-saudi", None, {}, "an opening needs 61", "never raise that number"),
        ("conquian", 3, {"wins": 2}, "Cards each 8 Melded to win 9 Rounds to win 2", "have 11"),
        ("chinchon", 2, {"deck": 48, "limit": 50}, "Out above 50", "from 1 to 7"),
    ],
)
def test_the_page_follows_the_variant_and_the_table(client, key, seats, options, said, unsaid):
    page = text(get(client, key, seats, **options))
    assert said in page
    assert unsaid not in page


def test_numbers_come_from_the_rule_set(client, monkeypatch):
    monkeypatch.setattr(RULES["erbil"], "opening_after_partner", 57)
    assert "After your partner 57" in text(get(client, "erbil"))


def test_the_rules_in_force_are_in_plain_words(client):
    page = text(get(client, "konkan", 3, joker_swap=False))
    box = page[page.index("The rules in force") : page.index("See the usual rules")]
    assert "Players 3" in box
    assert "Joker swap Off An open player may swap" in box
    assert "Rounds Knock-out" in box
    assert page.count("Your table’s options change this example.") == 1


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"seats": "5"}, "not 5"),
        ({"seats": ""}, "whole number"),
        ({"seats": "9" * 5000}, "whole number"),
        ({"options": "{"}, "JSON object"),
        ({"options": "[]"}, "JSON object"),
        ({"options": '{"a":' + "[" * 5000}, "JSON object"),
        ({"options": '{"rounds": 4}'}, "rounds"),
        ({"seats": "3", "options": '{"partners": true}'}, "needs 4 seats"),
        ({"options": '{"<b>bold</b>": 1}'}, "&lt;b&gt;bold&lt;/b&gt;"),
    ],
)
def test_bad_settings_are_refused_by_name(client, query, complaint):
    response = client.get("/rules/konkan", query)
    assert response.status_code == 400
    assert complaint in response.text


def test_an_unknown_game_is_not_found(client):
    assert client.get("/rules/kirkuk").status_code == 404
