import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client

from accounts import limits, mail
from accounts.models import Player
from tests.accounts.callers import PASSWORD


@pytest.fixture(autouse=True)
def nothing_counted():
    every = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    for limit in every:
        limit.bucket.cache_clear()
    cache.clear()
    yield
    for limit in every:
        limit.bucket.cache_clear()


@pytest.fixture
def azad(db, settings):
    """A registered player, whose password is quick to check."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return Player.objects.create_user("Azad", PASSWORD)


@pytest.fixture
def phone(azad):
    """Signed in as Azad, who has just typed his password."""
    phone = Client()
    phone.force_login(azad)
    phone.post("/account/unlock", {"password": PASSWORD})
    return phone


@pytest.fixture
def laptop(azad):
    laptop = Client()
    laptop.force_login(azad)
    return laptop


@pytest.fixture
def mailbox(db, settings, mailoutbox):
    """Gives the mail sent since it was last asked, each with the `path` of its link."""
    settings.SENDS_MAIL = True
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}

    def collect():
        while connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()
        mail.POSTMAN.submit(int).result()
        letters, mailoutbox[:] = mailoutbox[:], []
        for letter in letters:
            letter.path = re.search(r"//[^/]+(\S+)", letter.body)[1]
        return letters

    return collect
