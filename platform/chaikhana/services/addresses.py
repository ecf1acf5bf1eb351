"""The names by which players reach this server, and the one by which it reaches them."""

import ipaddress
import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

import psutil

from chaikhana.services.problem import Problem

# How many callers may wait to be accepted.
BACKLOG = 4096
# Each host that means "every address", and the way to reach it from this machine.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Containers' bridges and tunnels, which a phone on the wifi cannot reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
SMTP_PATIENCE_S = 20


@dataclass(frozen=True)
class Mailer:
    sender: str
    # For Django's SMTP backend.
    options: dict[str, object]


def check_environment() -> None:
    public_origins()
    trusted_proxies()
    proxy_check()
    mailer()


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


def proxy_check() -> tuple[str, int] | None:
    """Where the proxy answers plain HTTP, so that a web node can tell when it is down."""
    if not (address := os.environ.get("CHAIKHANA_PROXY_CHECK", "").strip()):
        return None
    with suppress(ValueError):
        parts = urlsplit(address if "//" in address else f"http://{address}")
        if parts.scheme == "http" and parts.hostname:
            return parts.hostname, parts.port or 80
    raise Problem(f"CHAIKHANA_PROXY_CHECK must look like 127.0.0.1:80, not {address}.")


def mailer() -> Mailer | None:
    """From `smtp://user:password@host:port/sender@example.org`, or `smtps://` for TLS at once."""
    if not (url := os.environ.get("CHAIKHANA_SMTP_URL", "").strip()):
        return None
    # It never repeats the address, which holds a password.
    malformed = Problem(
        "CHAIKHANA_SMTP_URL must look like smtp://user:password@host:587/sender@example.org."
    )
    try:
        parts = urlsplit(url)
        port, sender = parts.port, unquote(parts.path).strip("/")
    except ValueError:
        raise malformed from None
    if parts.scheme not in ("smtp", "smtps") or not parts.hostname or "@" not in sender:
        raise malformed
    options: dict[str, object] = {
        "host": parts.hostname,
        "port": port,
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_ssl": parts.scheme == "smtps",
        # Reset links never cross a network in the clear.
        "use_tls": parts.scheme == "smtp" and parts.hostname not in THIS_MACHINE,
        "timeout": SMTP_PATIENCE_S,
    }
    return Mailer(sender, options)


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
