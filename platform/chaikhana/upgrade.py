"""Brings the database and the static files up to this version, before a server starts."""

import hashlib
import sys
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

MIGRATION_LOCK = int.from_bytes(b"chaikhan")
# Nothing loads these, and compressing them would take most of a first start.
UNUSED_STATIC = ["rest_framework", "admin", "inter", "unfold/js/*"]


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    # Of nodes that start together one migrates, and the others then find nothing to do.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        call_command("migrate", interactive=False, verbosity=0)
    finally:
        connection.close()


def collect_static() -> None:
    digest = hashlib.sha256()
    found = [each for finder in finders.get_finders() for each in finder.list(UNUSED_STATIC)]
    for name, storage in sorted(found, key=lambda each: each[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / f".collected-{digest.hexdigest()}"
    if not stamp.exists():
        call_command(
            "collectstatic",
            interactive=False,
            clear=stamp.parent.exists(),
            ignore_patterns=UNUSED_STATIC,
            verbosity=0,
        )
        stamp.touch()


if __name__ == "__main__":
    django.setup()
    try:
        migrate()
    except DatabaseError as error:
        print("Could not migrate the database:", str(error).partition("\n")[0])
        sys.exit(1)
    collect_static()
