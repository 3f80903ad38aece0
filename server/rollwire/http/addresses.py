"""The address that links should carry, and the proxy and path prefix in front of the server."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from flask import request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect

from rollwire.http.requests import registry
from rollwire.live.registry import TableRegistry
from rollwire_rules.shapes import JsonObject

EVERY_INTERFACE: Final = ("0.0.0.0", "::")
# Reserved for documentation, so only the default route leads to it.
BEYOND_THIS_NETWORK: Final = "203.0.113.1"


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def own_url(tables: TableRegistry) -> str:
    """The server's address when there is no request to read it from, as at start-up."""
    settings = tables.settings
    if declared := _declared_url(tables):
        return declared
    is_open = settings.host in EVERY_INTERFACE
    return settings.url_at(_network_address() if is_open else settings.host)


def public_url() -> str:
    """The address for links made during this request, with no trailing slash."""
    return _declared_url(registry()) or request.url_root.rstrip("/")


def public_address() -> JsonObject:
    url = public_url()
    if is_local(url) and registry().settings.host in EVERY_INTERFACE:
        # The GM has come by localhost, but the links are for other machines.
        url = own_url(registry())
    return {"public_url": url, "local_only": is_local(url)}


def behind_proxy(app: WSGIApplication, tables: TableRegistry) -> WSGIApplication:
    """A path prefix works whether or not the proxy strips it."""
    settings = tables.settings
    declared = urlsplit(settings.public_url or "").path

    def unprefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        prefix = declared or environ["SCRIPT_NAME"].rstrip("/")
        path = environ["PATH_INFO"]
        if prefix and path == prefix:
            # The page finds its files by relative URL, which needs the trailing slash.
            return redirect(f"./{prefix.rpartition('/')[2]}/", 308)(environ, start_response)
        if prefix and path.startswith(f"{prefix}/"):
            environ["SCRIPT_NAME"], environ["PATH_INFO"] = prefix, path.removeprefix(prefix)
        return app(environ, start_response)

    if settings.proxies:
        # Each proxy adds to the list of addresses, but passes on or replaces the other headers.
        return ProxyFix(unprefixed, x_for=settings.proxies, x_proto=1, x_host=1, x_prefix=1)
    # Cloudflare sets only these two. Any other forwarded header is the client's own.
    tunnelled = ProxyFix(unprefixed, x_for=1, x_proto=1)

    def by_peer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_tunnel = tables.tunnel.connects_from(environ.get("REMOTE_ADDR", ""))
        return (tunnelled if is_tunnel else unprefixed)(environ, start_response)

    return by_peer


def _declared_url(tables: TableRegistry) -> str | None:
    return tables.tunnel.url or tables.settings.public_url


def _network_address() -> str:
    """The default route's address. A virtual machine's adapter is often listed before that one."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket sends nothing. It only makes the system pick a route.
        probe.connect((BEYOND_THIS_NETWORK, 9))
        return str(probe.getsockname()[0])
    # A network with no router has no default route.
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    for address in map(ip_address, (each for each in addresses if isinstance(each, str))):
        if not (address.is_loopback or address.is_link_local):
            return str(address)
    return "127.0.0.1"
