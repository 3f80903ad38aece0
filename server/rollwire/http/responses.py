"""HTTP responses: JSON, refusals with their status, compression, and the common headers."""

import gzip
import logging
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Final, Self

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from rollwire.encoding import TOO_LARGE, refused, to_json
from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_MESSAGE
from rollwire.live.writer import internal_error
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json

log = logging.getLogger(__name__)

JSON: Final = "application/json"
# About a millisecond of work.
ZIPPED_AT_ONCE: Final = 64 * 1024
STATUS: Final = {
    Code.INVALID: 400,
    Code.UNKNOWN_COMMAND: 400,
    Code.UNAUTHORIZED: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.CONFLICT: 409,
    Code.TOO_LARGE: 413,
    Code.REFUSED: 422,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL: 500,
    Code.UNAVAILABLE: 503,
}
CODE_OF_STATUS: Final = {404: Code.NOT_FOUND, 413: Code.TOO_LARGE}
SAFETY_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; manifest-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# No route reads a cookie, so another origin can do nothing here without a token.
OPEN_PATHS: Final = ("/api/", "/healthz", "/foundry/", "/fantasy-pack.json", "/modern-pack.json")
CORS_HEADERS: Final = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "*",
}
PREFLIGHT_HEADERS: Final = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}


def json_response(value: Json, status: int = 200) -> Response:
    """Bytes are taken to be JSON already."""
    return Response(value if isinstance(value, bytes) else to_json(value), status, mimetype=JSON)


def zipped_json_response(body: bytes) -> Response:
    """Compresses in pieces, so that other tables can run in between."""
    response = json_response(body)
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        zipped = BytesIO()
        with gzip.GzipFile(fileobj=zipped, mode="wb", compresslevel=6) as file:
            for start in range(0, len(body), ZIPPED_AT_ONCE):
                pacer.give_way_if_due()
                file.write(body[start : start + ZIPPED_AT_ONCE])
        response.set_data(zipped.getvalue())
        response.content_encoding = "gzip"
    return response


@dataclass(frozen=True)
class StaticBody:
    """A body that is the same for everyone, compressed once."""

    body: bytes
    zipped: bytes
    brotli: bytes | None
    etag: str
    mimetype: str

    @classmethod
    def of(cls, body: bytes, mimetype: str, brotli: bytes | None = None) -> Self:
        return cls(body, gzip.compress(body, 6), brotli, sha256(body).hexdigest()[:20], mimetype)

    def response(self) -> Response:
        response = Response(self.body, mimetype=self.mimetype)
        if self.brotli and request.accept_encodings["br"]:
            response.set_data(self.brotli)
            response.content_encoding = "br"
        elif request.accept_encodings["gzip"]:
            response.set_data(self.zipped)
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        response.cache_control.no_cache = True
        response.set_etag(self.etag, weak=True)
        response.make_conditional(request)
        return response


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _refuse_request)
    app.register_error_handler(Exception, _report_crash)
    app.after_request(_add_headers)


def _refuse(refusal: Refusal) -> Response:
    return json_response(refused(refusal), STATUS[refusal.code])


def _refuse_request(error: HTTPException) -> Response:
    status = error.code or 400
    too_large = status == 413 and request.max_content_length == LARGEST_MESSAGE + 1
    message = TOO_LARGE if too_large else error.description or error.name
    return json_response(
        refused(Refusal(message, CODE_OF_STATUS.get(status, Code.INVALID))), status
    )


def _report_crash(error: Exception) -> Response:
    log.error("%s %s failed.", request.method, request.url_rule, exc_info=error)
    return _refuse(internal_error())


def _add_headers(response: Response) -> Response:
    for name, value in SAFETY_HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers.setdefault("Cache-Control", "no-store")
    if request.path.startswith(OPEN_PATHS):
        response.headers.update(CORS_HEADERS)
        if request.method == "OPTIONS":
            response.headers.update(PREFLIGHT_HEADERS)
    return response
