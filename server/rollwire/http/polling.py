"""A Socket.IO client begins with long polling unless told otherwise. This tells it what to do."""

from collections.abc import Iterable
from typing import Final
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from rollwire.encoding import refused
from rollwire.http.responses import CORS_HEADERS, json_response
from rollwire_rules.refusal import Code, Refusal

USE_WEBSOCKETS: Final = (
    'Rollwire takes only websockets. Connect with the option transports: ["websocket"].'
)


def refusing_polling(app: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_socket = environ["PATH_INFO"].startswith("/socket.io")
        if not is_socket or parse_qs(environ["QUERY_STRING"]).get("transport") == ["websocket"]:
            return app(environ, start_response)
        response = json_response(refused(Refusal(USE_WEBSOCKETS, Code.INVALID)), 400)
        response.headers.update(CORS_HEADERS)
        return response(environ, start_response)

    return serve
