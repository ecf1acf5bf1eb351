import pytest

from tests.games.tables.world import World


@pytest.fixture
def world(monkeypatch):
    return World(monkeypatch)
