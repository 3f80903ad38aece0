"""The app factory."""

from flask import Flask

import rollwire_rules.everything  # noqa: F401
from rollwire import foundry
from rollwire.http import answering, play, public, seats, tables
from rollwire.http.addresses import behind_proxy
from rollwire.live.hall import Hall
from rollwire.live.sockets import Sockets
from rollwire.transfer import routes as transfer


def create_app(hall: Hall) -> Flask:
    app = Flask("rollwire", static_folder=None)
    app.extensions["rollwire"] = hall
    answering.install(app)
    for module in (public, tables, seats, play, transfer):
        app.register_blueprint(module.routes)
    foundry.install(app, hall, Sockets(app, hall))
    app.wsgi_app = behind_proxy(app.wsgi_app, hall.settings)  # type: ignore[method-assign,assignment]
    return app
