"""Whether a database or a Valkey answers. Run as a program, it checks the operator's own two."""

import os
import sys

import psycopg
import redis

CONNECT_SECONDS = 5


def database_fault(url: str) -> str | None:
    # The libraries' own words for a malformed address would repeat its password.
    malformed = "It must look like postgresql://user:password@host/database."
    if not url.startswith(("postgres://", "postgresql://")):
        return malformed
    try:
        psycopg.connect(url, connect_timeout=CONNECT_SECONDS).close()
    except psycopg.OperationalError as error:
        return str(error).partition("\n")[0]
    except psycopg.ProgrammingError:
        return malformed
    return None


def valkey_fault(url: str) -> str | None:
    patience = {"socket_timeout": CONNECT_SECONDS, "socket_connect_timeout": CONNECT_SECONDS}
    try:
        with redis.Redis.from_url(url, **patience) as client:
            client.ping()
    except redis.RedisError as error:
        return str(error)
    except ValueError:
        return "It must look like redis://host:6379/0."
    return None


if __name__ == "__main__":
    for variable, fault in [("DATABASE_URL", database_fault), ("REDIS_URL", valkey_fault)]:
        if (url := os.environ.get(variable)) and (reason := fault(url)):
            print(f"Cannot use {variable}: {reason}")
            sys.exit(1)
