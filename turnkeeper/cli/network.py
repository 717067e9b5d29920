"""The listening socket, and the address at which other devices find it."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from rulesets.core.refusal import Refusal

# Containers, virtual machines and VPNs add adapters that a phone on the Wi-Fi can't reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|wg|tailscale)|virtual|vpn", re.IGNORECASE
)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is already in use. Choose another with --port.") from None
        if error.errno == errno.EACCES:
            raise Refusal(f"You may not use port {port}. Choose another with --port.") from None
        raise Refusal(f"Can't listen on {host}: it isn't an address of this computer.") from None


def lan_address() -> str:
    """This computer's likeliest address on the local network, or "" if it is on none."""
    return likeliest_address(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def likeliest_address(adapters: Iterable[tuple[str, str]]) -> str:
    """Of (adapter name, IPv4 address) pairs, prefer real hardware and home routers' ranges."""
    ranked = [
        (bool(VIRTUAL_ADAPTER.search(name)), not ip.is_private, not text.startswith("192."), text)
        for name, text in adapters
        if not ((ip := IPv4Address(text)).is_loopback or ip.is_link_local)
    ]
    return min(ranked)[-1] if ranked else ""


def origin(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
