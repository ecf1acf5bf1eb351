#!/usr/bin/env python
"""Django's management commands."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from chaikhana.services.probes import database_fault
from chaikhana.services.problem import Problem

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaikhana.settings")
    try:
        execute_from_command_line(sys.argv)
    except Problem as problem:
        sys.exit(str(problem))
    except OperationalError:
        if os.environ.get("DATABASE_URL") or not database_fault(settings.DATA.database_url):
            raise
        sys.exit(
            f"No server is running on {settings.DATA.path}. Start `chaikhana serve`, name another "
            "data folder with CHAIKHANA_DATA, or set DATABASE_URL."
        )
