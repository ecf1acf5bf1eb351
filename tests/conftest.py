import gc
import os
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import dj_database_url
import psutil
import pytest
from django.conf import settings
from django.db import connections
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis

from chaikhana.services import embedded
from chaikhana.services.folder import DataFolder
from chaikhana.services.supervisor import supervising
from games.tables import steering
from games.tables.models import Table
from matchmaking.models import Ticket
from tests.support.server import Server
from tests.support.services import point_at, pointed_at

hypothesis.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis.load_profile("quick")


def use(folder):
    database_url = os.environ.get("DATABASE_URL") or folder.database_url
    point_at(dj_database_url.parse(database_url), os.environ.get("REDIS_URL") or folder.redis_url)


def pytest_configure(config):
    """No test may reach the data folder of a server that the developer is running."""
    scratch = tempfile.TemporaryDirectory(prefix="chaikhana-test-")
    config.add_cleanup(scratch.cleanup)
    settings.DATA = DataFolder.at(Path(scratch.name))
    use(settings.DATA)
    # A connection that a thread kept open would stop the test database being dropped.
    connections.settings["default"]["CONN_MAX_AGE"] = 0
    settings.SECRET_KEY = "only for tests"
    settings.STATIC_ROOT = None
    without_manifest = "django.contrib.staticfiles.storage.StaticFilesStorage"
    settings.STORAGES["staticfiles"]["BACKEND"] = without_manifest


def pytest_collection_finish():
    """Or else the garbage collector walks every imported module again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def services():
    """PostgreSQL and Valkey, started as `serve` starts them. `db` brings this along."""
    folder = settings.DATA
    with folder.claimed(), supervising(folder.processes) as supervisor:
        embedded.start(supervisor, folder)
        use(folder)
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(services):
    """Pytest-django asks for this just before it creates the test database."""


@pytest.fixture(scope="session")
def _resting_server():
    with Server() as running, ExitStack() as rest:
        # On a busy machine, a test would wait minutes for a bot at its usual low priority.
        with suppress(psutil.AccessDenied):
            psutil.Process(running.pid_of("bots")).nice(psutil.Process().nice())
        yield running, rest


@pytest.fixture(scope="module")
def server(_resting_server):
    """One for the whole session. Between the modules that use it, its workers are left idle."""
    running, rest = _resting_server
    rest.close()
    yield running
    rest.enter_context(running.clocks_held())


@pytest.fixture
def server_db(server, django_db_blocker):
    """The ORM and Valkey of the running `server`, with real commits. Not together with `db`."""
    folder = server.folder
    with django_db_blocker.unblock(), pointed_at(folder.database_url, folder.redis_url):
        yield
        _clear_the_teahouse()


def _clear_the_teahouse():
    """Bots would play on at a test's tables, and its tickets be paired with the next test's."""
    connections.close_all()
    Ticket.objects.all().delete()
    for table in Table.objects.filter(live=True, record=None):
        steering.abort(table.pk)
