"""The address that links should carry, and the proxy and path prefix in front of the server."""

from collections.abc import Iterable
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from flask import request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect

from rollwire.http.requests import registry
from rollwire.settings import Settings
from rollwire_rules.shapes import JsonObject

EVERY_INTERFACE: Final = ("0.0.0.0", "::")


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def own_url(settings: Settings) -> str:
    """The server's address when there is no request to read it from, as at start-up."""
    if settings.public_url:
        return settings.public_url
    host = _network_address() if settings.host in EVERY_INTERFACE else settings.host
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def public_url() -> str:
    """The address for links made during this request, with no trailing slash."""
    return registry().settings.public_url or request.url_root.rstrip("/")


def public_address() -> JsonObject:
    url, settings = public_url(), registry().settings
    if is_local(url) and settings.host in EVERY_INTERFACE:
        # The GM has come by localhost, but the links are for other machines.
        url = own_url(settings)
    return {"public_url": url, "local_only": is_local(url)}


def behind_proxy(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """A path prefix works whether or not the proxy strips it."""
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

    if not settings.proxies:
        return unprefixed
    # Each proxy adds to the list of addresses, but passes on or replaces the other headers.
    return ProxyFix(unprefixed, x_for=settings.proxies, x_proto=1, x_host=1, x_prefix=1)


def _network_address() -> str:
    """The first address of this machine that others could reach."""
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    for address in map(ip_address, (each for each in addresses if isinstance(each, str))):
        if not (address.is_loopback or address.is_link_local):
            return str(address)
    return "127.0.0.1"
