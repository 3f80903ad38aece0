"""What needs no token: the page, the server's health, and what it says of itself."""

from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from flask import Blueprint, Response

from rollwire.encoding import to_json
from rollwire.http.addresses import whereabouts
from rollwire.http.answering import JSON, Unchanging, answer
from rollwire.http.asking import hall
from rollwire.limits import PROTOCOL
from rollwire_rules.catalogue import catalogue
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import plain

STATIC: Final = Path(__file__).parent.parent / "static"
# Not left to `mimetypes`, which on Windows believes the registry.
MIMETYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": JSON,
    ".map": JSON,
    ".txt": "text/plain",
}

routes = Blueprint("public", __name__)


@routes.get("/")
@routes.get("/<name>")
def page(name: str = "index.html") -> Response:
    files = {path.name: path for path in STATIC.glob("*") if path.suffix in MIMETYPES}
    if name not in files:
        message = "There is no such file." if files else "The page is not built: run `make front`."
        raise Refusal(message, Code.NOT_FOUND)
    return _file(files[name], files[name].stat().st_mtime_ns).answer()


@routes.get("/healthz")
def health() -> Response:
    hall().store.ping()
    return answer({"ok": True})


@routes.get("/api/about")
def about() -> Response:
    return answer({"version": _version(), "protocol": PROTOCOL} | whereabouts())


@routes.get("/api/catalogue")
def show_catalogue() -> Response:
    return _catalogue().answer()


@lru_cache(maxsize=32)
def _file(path: Path, modified: int) -> Unchanging:
    return Unchanging.of(path.read_bytes(), MIMETYPES[path.suffix])


@cache
def _catalogue() -> Unchanging:
    return Unchanging.of(to_json(plain(catalogue())), JSON)


@cache
def _version() -> str:
    return version("rollwire")
