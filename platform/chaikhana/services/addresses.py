"""The names by which players reach this server."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil

from chaikhana.services.problem import Problem

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
EVERY_ADDRESS = ("0.0.0.0", "::")
# Containers' bridges and tunnels, which a phone on the wifi cannot reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")


def public_origins() -> list[str]:
    """The addresses that a proxy serves us under, as browsers write them in `Origin`."""
    origins = []
    for url in os.environ.get("CHAIKHANA_PUBLIC_URL", "").replace(",", " ").split():
        parts = urlsplit(url.lower())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise Problem(f"CHAIKHANA_PUBLIC_URL must look like https://example.org, not {url}.")
        origins.append(f"{parts.scheme}://{parts.netloc}")
    return origins


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be its wifi first."""
    states = psutil.net_if_stats()
    found = [
        (name.startswith(VIRTUAL_INTERFACES), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def names_for(host: str) -> list[str]:
    """What a browser may put in `Host` when we listen there."""
    if host not in EVERY_ADDRESS:
        return [bracketed(host)]
    machine = socket.gethostname()
    return [*network_addresses(), machine, f"{machine}.local", bracketed(host)]


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
