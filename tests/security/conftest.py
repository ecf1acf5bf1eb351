import pytest
from django.core.cache import cache

from accounts.limits import Bucket
from tests.support.site import furnish


@pytest.fixture
def site(db, settings, monkeypatch):
    """With passwords that are quick to check, and no limits of rate."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    monkeypatch.setattr(Bucket, "take", lambda self, cost=1: True)
    yield furnish()
    cache.clear()
