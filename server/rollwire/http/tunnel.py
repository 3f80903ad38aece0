"""The host's routes for opening and closing the tunnel."""

from typing import Annotated

from flask import Blueprint, Response, request

from rollwire.http.addresses import is_local
from rollwire.http.requests import address, registry, require_host, sent
from rollwire.http.responses import json_response
from rollwire.tunnel.cloudflared import THIS_MACHINE
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape

routes = Blueprint("tunnel", __name__, url_prefix="/api/tunnel")


class TunnelRequest(Shape):
    token: Annotated[str, Field(max=2000)] | None = None


@routes.get("")
def show() -> Response:
    require_host()
    return json_response(registry().tunnel.status())


@routes.post("")
def start() -> Response:
    require_host()
    tunnel, token = registry().tunnel, sent(TunnelRequest).token
    if token is None:
        tunnel.start()
    else:
        _require_this_machine()
        tunnel.keep_token(token)
        tunnel.restart()
    return json_response(tunnel.status())


@routes.delete("")
def stop() -> Response:
    require_host()
    registry().tunnel.stop()
    return json_response(registry().tunnel.status())


def _require_this_machine() -> None:
    """A named tunnel's owner can route it to any port here, which is more than a host key gives."""
    settings = registry().settings
    is_here = address() in THIS_MACHINE and is_local(request.url_root)
    if not is_here or "X-Forwarded-For" in request.headers:
        raise Refusal(
            "A tunnel's token is changed on the server's own machine: "
            f"open the host page at http://localhost:{settings.port}, or use --tunnel-token.",
            Code.FORBIDDEN,
            field="token",
        )
