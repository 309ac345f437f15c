"""Where the server listens, and by which addresses a phone can reach it."""

import errno
import ipaddress
import socket

import ifaddr

from secha.core.errors import SechaError
from secha.core.messages import Message

USUAL_PORT = 8750
_SPARE_PORTS = 20
# Adapters of containers, virtual machines and tunnels, which a phone seldom reaches.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtual", "tun", "wsl")


def listening_socket(port: int | None, lan: bool) -> socket.socket:
    """Listen on the port asked for; unasked, on the usual one or the next that is free."""
    ports = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]
    for tried in ports:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", tried))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
        else:
            # Connections inherit it. Without it a small update may wait 40 ms for company.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise SechaError(
        Message("port {port} is busy or not allowed; choose another with --port", port=ports[0])
    )


def own_addresses(lan: bool) -> list[str]:
    """Where the server can be reached, the likeliest first, read from the interfaces alone."""
    ranked = []
    for adapter in ifaddr.get_adapters() if lan else ():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for given in adapter.ips:
            address = ipaddress.ip_address(given.ip) if isinstance(given.ip, str) else None
            if address and not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [rank[-1] for rank in sorted(ranked)] or ["127.0.0.1"]
