import pytest

from accounts.models import Role
from tests.accounts.callers import new_players, staff


@pytest.fixture
def moderator(db):
    return staff(Role.MODERATOR)


@pytest.fixture
def colleague(db):
    return staff(Role.MODERATOR)


@pytest.fixture
def administrator(db):
    return staff(Role.ADMINISTRATOR)


@pytest.fixture
def player(db):
    return new_players(1)[0]
