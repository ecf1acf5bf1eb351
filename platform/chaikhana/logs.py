"""Keeps the log readable through an outage."""

import logging
import os
import time
from http import HTTPStatus

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
DATE_FORMAT = "%Y-%m-%d %H:%M:%S"
REPEAT_SECONDS = 30
# Faults of the surroundings, where a traceback tells nothing. By name, since the settings import
# this module before some of these libraries may be loaded.
NOT_BUGS = {"OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"}
NOT_BUGS |= {"IdleInTransactionSessionTimeout", "DisallowedHost"}


def formatter() -> logging.Formatter:
    """Lines for a person, or with CHAIKHANA_LOG=json for a program."""
    if os.environ.get("CHAIKHANA_LOG", "").strip().lower() != "json":
        return logging.Formatter(FORMAT, DATE_FORMAT)
    from pythonjsonlogger.core import RESERVED_ATTRS
    from pythonjsonlogger.json import JsonFormatter

    return JsonFormatter(
        "%(levelname)s %(name)s %(process)s %(message)s",
        rename_fields={"levelname": "level", "name": "logger", "exc_info": "traceback"},
        # Django and Celery attach whole requests and tasks, which may hold tokens and hands.
        reserved_attrs=[*RESERVED_ATTRS, "request", "data", "websocket"],
        timestamp="time",
    )


def start() -> None:
    """For a process without Django."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter())
    logging.basicConfig(handlers=[handler])


class Brief(logging.Filter):
    """Tells such a fault in one line, and not again for a while."""

    def __init__(self) -> None:
        super().__init__()
        self._told: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if not error:
            # Django would add a line for every call that an outage refuses.
            return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
        kind = type(error).__name__
        if NOT_BUGS.isdisjoint([kind, type(error.__cause__).__name__]):
            return True
        now, line = time.monotonic(), str(error).partition("\n")[0]
        self._told = {old: at for old, at in self._told.items() if now - at < REPEAT_SECONDS}
        # A scanner makes up host names, and each would be a new line.
        fault = kind if kind == "DisallowedHost" else line
        if fault in self._told:
            return False
        self._told[fault] = now
        record.msg, record.args, record.exc_info = "%s: %s", (kind, line), None
        return True
