"""Keeps what players send, and what the tables hide, out of the log."""

import copy
import logging
import re
import traceback
from collections.abc import Iterator
from types import TracebackType

from django.core.exceptions import ImproperlyConfigured
from django.template import TemplateDoesNotExist, TemplateSyntaxError

from chaikhana.logs import NOT_BUGS

# Their texts speak of the code or the machine. Any other may quote a move, a row or a token.
HARMLESS = (
    *(AttributeError, ImportError, IndexError, NameError, OSError, TypeError, ZeroDivisionError),
    *(ImproperlyConfigured, TemplateDoesNotExist, TemplateSyntaxError),
)


class Discreet(logging.Filter):
    """Logs a request by its route, and an error by its kind and its place."""

    def filter(self, record: logging.LogRecord) -> logging.LogRecord:
        record = copy.copy(record)
        _kind, error, frames = record.exc_info or (None, None, None)
        if isinstance(record.args, dict) and "exc" in record.args:
            # Celery's own spelling of the error.
            record.args = record.args | {"exc": type(error).__name__}
        elif isinstance(record.args, tuple):
            record.args = tuple(
                _name(each) if isinstance(each, BaseException) else each for each in record.args
            )
        message = record.getMessage()
        if path := getattr(request := getattr(record, "request", None), "path", None):
            match = getattr(request, "resolver_match", None)
            written = path.encode("unicode_escape").decode()
            before, found, after = message.rpartition(written)
            message = f"{before}/{match.route if match else '?'}{after}" if found else message
        if error:
            quoted = "|".join(map(re.escape, filter(None, (repr(error), str(error)))))
            message = re.sub(quoted, lambda _: _name(error), message)
            record.exc_info, record.exc_text = None, "".join(_story(error, frames, set())).strip()
        record.msg, record.args = message, None
        return record


def _name(error: BaseException) -> str:
    broken = getattr(getattr(error, "diag", None), "constraint_name", None)
    is_harmless = isinstance(error, HARMLESS) or type(error).__name__ in NOT_BUGS
    detail = str(error).partition("\n")[0] if is_harmless else broken
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _story(error: BaseException, frames: TracebackType | None, told: set[int]) -> Iterator[str]:
    """As Python would print it, but for the texts."""
    told.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for each in (earlier, *members):
        if each and id(each) not in told:
            yield from _story(each, each.__traceback__, told)
            yield "\nThat led to:\n\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(frames)
    yield f"{_name(error)}\n"
