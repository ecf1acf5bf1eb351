import subprocess
import sys

import psycopg
from django.core.management import call_command
from django.db import connection

from chaikhana.upgrade import MIGRATION_LOCK
from tests.support.server import eventually, plain_environment

MANAGE = [sys.executable, "manage.py"]


def manage(data, *arguments, root):
    environment = plain_environment(CHAIKHANA_DATA=str(data))
    return subprocess.run(
        [*MANAGE, *arguments], cwd=root, env=environment, capture_output=True, text=True
    )


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_embedded_database_commits_to_disk_and_has_no_port(server_db):
    wanted = {"fsync": "on", "synchronous_commit": "on", "listen_addresses": ""}
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting FROM pg_settings WHERE name = ANY(%s)", [list(wanted)])
        assert dict(cursor.fetchall()) == wanted


def test_manage_py_reaches_the_running_servers_database(server, pytestconfig):
    done = manage(server.folder.path, "showmigrations", "accounts", root=pytestconfig.rootpath)
    assert "[X] 0001_initial" in done.stdout, done.stderr


def test_manage_py_says_when_no_server_is_running(tmp_path, pytestconfig):
    done = manage(tmp_path, "showmigrations", root=pytestconfig.rootpath)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"No server is running on {tmp_path}.")


def test_manage_py_checks_the_project_without_services(tmp_path, pytestconfig):
    done = manage(tmp_path, "check", "--fail-level=WARNING", root=pytestconfig.rootpath)
    assert done.returncode == 0, done.stderr


def test_nodes_that_start_together_migrate_once(server, tmp_path):
    url = server.folder.database_url.removesuffix("postgres") + "together"
    with psycopg.connect(server.folder.database_url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE together")
    script = "import django; django.setup(); from chaikhana import upgrade; upgrade.migrate()"
    environment = plain_environment(
        DATABASE_URL=url, CHAIKHANA_DATA=str(tmp_path), DJANGO_SETTINGS_MODULE="chaikhana.settings"
    )
    with psycopg.connect(url, autocommit=True) as database:
        # Holding the lock until both wait for it makes the race certain.
        database.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        nodes = [subprocess.Popen([sys.executable, "-c", script], env=environment) for _ in "ab"]
        waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        eventually(lambda: database.execute(waiting).fetchone() == (2,))
        database.execute("SELECT pg_advisory_unlock_all()")
        assert [node.wait() for node in nodes] == [0, 0]
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert ("accounts", "0001_initial") in applied
    assert len(applied) == len(set(applied))
