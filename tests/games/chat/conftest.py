from tests.games.rooms.conftest import clock  # noqa: F401
