"""Who the embedded services run as. PostgreSQL refuses root."""

import os
import pwd
from typing import Any

# Many daemons run as `nobody`. Reaching our sockets, or looking into our processes, also takes
# this group, from a range that distributions leave unassigned.
SERVICE_GROUP = 65123


def is_root() -> bool:
    return os.geteuid() == 0


def service_user() -> int:
    return pwd.getpwnam("nobody").pw_uid


def unprivileged() -> dict[str, Any]:
    """The `subprocess` arguments that keep root's rights, and its environment, from a service."""
    options: dict[str, Any] = {"env": {"PATH": os.defpath, "LC_ALL": "C"}}
    if is_root():
        options |= {"user": service_user(), "group": SERVICE_GROUP, "extra_groups": []}
    return options
