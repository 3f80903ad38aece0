"""Routes that need no token: the page, the health check, the version and the catalogue."""

import re
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from flask import Blueprint, Response, request

from rollwire.encoding import to_json
from rollwire.http.addresses import public_address
from rollwire.http.catalogue_outline import outline
from rollwire.http.requests import registry
from rollwire.http.responses import JSON, StaticBody, json_response
from rollwire.limits import PROTOCOL
from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.rulebook import RULEBOOK

STATIC: Final = Path(__file__).parent.parent / "static"
# Listed here because on Windows `mimetypes` reads the registry, which is often wrong.
MIMETYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": JSON,
    ".map": JSON,
    ".txt": "text/plain",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}
# The build puts a hash of a file's content in its name, so such a file never changes.
HASHED: Final = re.compile(r".+\.[0-9A-Z]{8}\.\w+")
FOR_GOOD: Final = "public, max-age=31536000, immutable"
# Stands in the page for the hash of the catalogue, which the build does not have.
CATALOGUE_HASH: Final = b"CATALOGUE_HASH"
# The page may call only its own server. This web worker alone may try the tunnel's address.
ADDRESS_CHECK: Final = "address-check.js"

routes = Blueprint("public", __name__)


@routes.get("/")
@routes.get("/<name>")
def page(name: str = "index.html") -> Response:
    files = {path.name: path for path in STATIC.glob("*") if path.suffix in MIMETYPES}
    if name not in files:
        message = "There is no such file." if files else "The page is not built: run `make front`."
        raise Refusal(message, Code.NOT_FOUND)
    response = _file(files[name], files[name].stat().st_mtime_ns).response()
    if HASHED.fullmatch(name):
        response.headers["Cache-Control"] = FOR_GOOD
    if name == ADDRESS_CHECK:
        response.headers["Content-Security-Policy"] = "default-src 'none'; connect-src https:"
    return response


@routes.get("/healthz")
def health() -> Response:
    registry().store.ping()
    # Not a 503, or a load balancer would take the sound tables down with the damaged ones.
    damaged = len(registry().backups.damage)
    return json_response({"ok": False, "damaged": damaged} if damaged else {"ok": True})


@routes.get("/api/about")
def about() -> Response:
    return json_response({"version": _version(), "protocol": PROTOCOL} | public_address())


@routes.get("/api/catalogue")
def show_catalogue() -> Response:
    return _kept_if_current(_catalogue())


@routes.get("/api/catalogue/outline")
def show_catalogue_outline() -> Response:
    return _kept_if_current(_outline())


def _kept_if_current(body: StaticBody) -> Response:
    response = body.response()
    # With any other hash, the page is from before an upgrade, or from an upgraded worker.
    if request.args.get("hash") == _catalogue_hash():
        response.headers["Cache-Control"] = FOR_GOOD
    return response


@lru_cache(maxsize=128)
def _file(path: Path, modified: int) -> StaticBody:
    body = path.read_bytes()
    if path.suffix == ".html":
        body = body.replace(CATALOGUE_HASH, _catalogue_hash().encode())
    # The build compresses scripts and styles with Brotli, which Python cannot do by itself.
    brotli = path.with_name(f"{path.name}.br")
    packed = brotli.read_bytes() if brotli.exists() else None
    return StaticBody.of(body, MIMETYPES[path.suffix], packed)


@cache
def _catalogue() -> StaticBody:
    return StaticBody.of(to_json(catalogue(RULEBOOK)), JSON)


@cache
def _outline() -> StaticBody:
    return StaticBody.of(to_json(outline(catalogue(RULEBOOK))), JSON)


def _catalogue_hash() -> str:
    return _catalogue().etag[:10] + _outline().etag[:10]


@cache
def _version() -> str:
    return version("rollwire")
