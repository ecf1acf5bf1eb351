from importlib import import_module
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from django.urls import resolve, reverse
from hypothesis import example, given
from hypothesis import strategies as st

from accounts import names
from accounts.models import Player


@pytest.mark.parametrize(
    "name",
    [
        *("player_1a2b3c4d5e6f", "p-1.x", "x" * 30, "A", "bot_1a2b3c", "guest_9f3c"),
        *("Botan", "Abbot 2", "Hêvî Şêx", "ئاکۆ هەولێری", "مُحَمَّد", "کاک\u200cئازاد", "Зара"),
    ],
)
def test_a_name_is_allowed_as_written(name):
    names.validate(name)
    assert names.tidy(f"  {name}\n") == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("x" * 31, "too_long"),
        *((name, "invalid") for name in ("", "...", "\u200c", "ـــ", "\u3164", "<b>", "a\x00")),
        *((name, "invalid") for name in ("a\u202eb", "a\u200bb", "a\u2066b", "a\x1b", "Аzad")),
        ("a" + "\u0336" * 9, "invalid"),
        *((name, "reserved") for name in ("Bot", "Bot 2", "BOT_2", "b0t2", "Bot ٢", "ВОТ 2")),
        *((name, "reserved") for name in ("Ｂot regular", "Bo\u200ct 10", "Guest", "guest-1234")),
        ("GuestMint042", "reserved"),
    ],
)
def test_a_name_is_refused(name, code):
    with pytest.raises(ValidationError) as refusal:
        names.validate(names.tidy(name))
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Azad", " aZAD "),
        ("Azad", "Ａｚａｄ"),
        ("Kak Azad", "Kak   Azad"),
        ("Hêvî", "Hevi"),
        ("کوردی", "كوردي"),
        ("زانا12", "زانا١۲"),
        ("محمد", "مُحَـمَّد"),
        ("هەڵۆ", "هه\u200cڵۆ"),
    ],
)
def test_look_alikes_share_a_key(one, other):
    assert names.fold(one) == names.fold(other)


@pytest.mark.parametrize(("one", "other"), [("شێر", "شیر"), ("گوڵ", "گول"), ("p-1", "p_1")])
def test_different_names_keep_different_keys(one, other):
    assert names.fold(one) != names.fold(other)


@given(st.text())
def test_a_name_as_typed_finds_the_name_as_stored(typed):
    assert names.fold(typed) == names.fold(names.tidy(typed))


@pytest.mark.parametrize("word", names.GUEST_WORDS)
def test_no_guests_name_can_be_registered(word, monkeypatch):
    monkeypatch.setattr(names, "GUEST_WORDS", [word])
    with pytest.raises(ValidationError) as refusal:
        names.validate(names.for_guest(11))
    assert refusal.value.code == "reserved"


def test_a_guest_whose_name_is_taken_gets_a_longer_one(db, monkeypatch):
    monkeypatch.setattr(names, "for_guest", lambda digits: f"Guest Fig {'7' * digits}")
    made = [Player.objects.create_guest().name for _ in range(2)]
    assert made == ["Guest Fig 777", "Guest Fig 7777"]


@pytest.mark.parametrize(
    ("name", "disguise"),
    [("Dilan", "DiIan"), ("Bob", "B0b"), ("poppy", "рорру"), ("KOMA", "ΚΟΜΑ"), ("احمد", "١حمد")],
)
def test_a_disguise_of_a_name_cannot_be_registered(db, name, disguise):
    Player.objects.create_user(name)
    names.validate(disguise)
    with pytest.raises(IntegrityError):
        Player.objects.create_user(disguise)


def test_names_that_only_come_near_each_other_can_all_be_registered(db):
    near = ["Ali", "All", "Dilan", "Dilar", "p1", "p2", "Зара", "Zara", "شێر", "شیر"]
    assert [Player.objects.create_user(name).name for name in near] == near


def test_look_alikes_from_an_older_database_all_stay_and_keep_newcomers_out(db):
    old = [Player(name=name, key=names.fold(name)) for name in ("Dilan", "DiIan")]
    Player.objects.bulk_create(old)
    import_module("accounts.migrations.0005_look").give_looks(apps, connection.schema_editor())
    assert list(Player.objects.order_by("pk").values_list("look", flat=True)) == ["dilan", None]
    assert Player.objects.get_by_natural_key("diian") == old[1]
    with pytest.raises(IntegrityError):
        Player.objects.create_user("Di1an")


@given(st.text(st.sampled_from("a. /?#%+@'\\;ک\u200c℀／‥"), min_size=1, max_size=4))
@example("..")
@example("a℀")
@example("کاک\u200cئازاد 1.")
def test_a_name_that_is_allowed_is_one_step_of_a_path(typed):
    name = names.tidy(typed)
    try:
        names.validate(name)
    except ValidationError:
        return
    fetched = urlsplit(urljoin("http://localhost/", reverse("profile", args=[name]))).path
    assert list(resolve(unquote(fetched)).kwargs.values()) == [name]
