"""The app factory."""

from importlib import import_module
from importlib.util import find_spec

from flask import Flask

import rollwire_rules.everything  # noqa: F401
from rollwire.http import answering, play, public, seats, tables
from rollwire.http.addresses import behind_proxy
from rollwire.live.hall import Hall
from rollwire.live.sockets import Sockets


def create_app(hall: Hall) -> Flask:
    app = Flask("rollwire", static_folder=None)
    app.extensions["rollwire"] = hall
    answering.install(app)
    for module in (public, tables, seats, play):
        app.register_blueprint(module.routes)
    for package in ("rollwire.transfer", "rollwire.foundry"):
        if find_spec(package) and find_spec(f"{package}.routes"):
            import_module(f"{package}.routes").install(app, hall)
    Sockets(app, hall)
    app.wsgi_app = behind_proxy(app.wsgi_app, hall.settings)  # type: ignore[method-assign,assignment]
    return app
