import pytest

from tests.support.server import Server


@pytest.fixture(scope="module")
def server():
    """One of their own, so that no other test plays on a server that is being killed."""
    with Server() as running:
        yield running
