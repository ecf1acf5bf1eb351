"""The names by which players reach this server."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil

from chaikhana.services.problem import Problem

# Each host that means "every address", and the way to reach it from this machine.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Containers' bridges and tunnels, which a phone on the wifi cannot reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")


def check_environment() -> None:
    public_origins()
    trusted_proxies()


def public_origins() -> list[str]:
    """The addresses that a proxy serves us under, as browsers write them in `Origin`."""
    origins = []
    for url in _listed("CHAIKHANA_PUBLIC_URL"):
        parts = urlsplit(url.lower())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise Problem(f"CHAIKHANA_PUBLIC_URL must look like https://example.org, not {url}.")
        origins.append(f"{parts.scheme}://{parts.netloc}")
    return origins


def allowed_hosts() -> list[str]:
    public = [bracketed(urlsplit(origin).hostname or "") for origin in public_origins()]
    return ["localhost", "127.0.0.1", "[::1]", *_listed("CHAIKHANA_HOSTS"), *public]


def trusted_proxies() -> list[str]:
    try:
        return [str(ipaddress.ip_network(each)) for each in _listed("CHAIKHANA_PROXIES")]
    except ValueError as error:
        raise Problem(f"CHAIKHANA_PROXIES must list addresses or networks: {error}.") from error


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


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()
