"""The app factory."""

from flask import Flask

from rollwire import foundry
from rollwire.http import play, portraits, public, responses, seats, tables, tunnel
from rollwire.http.addresses import behind_proxy
from rollwire.http.polling import refusing_polling
from rollwire.live.registry import TableRegistry
from rollwire.live.sockets import SocketServer
from rollwire.sessions import routes as sessions
from rollwire.transfer import routes as transfer


def create_app(registry: TableRegistry) -> Flask:
    app = Flask("rollwire", static_folder=None)
    app.extensions["rollwire"] = registry
    responses.install(app)
    for module in (public, tables, seats, play, portraits, sessions, transfer, tunnel):
        app.register_blueprint(module.routes)
    foundry.install(app, registry, SocketServer(app, registry))
    app.wsgi_app = behind_proxy(refusing_polling(app.wsgi_app), registry)  # type: ignore[method-assign,assignment]
    return app
