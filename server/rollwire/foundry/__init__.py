"""What the server does for the Foundry VTT module."""

from functools import partial

from flask import Flask

from rollwire.foundry.download import routes
from rollwire.foundry.posting import answer_offer, note_posted
from rollwire.live.hall import Hall
from rollwire.live.sockets import Sockets


def install(app: Flask, hall: Hall, sockets: Sockets) -> None:
    app.register_blueprint(routes)
    sockets.on("foundry_offer", partial(answer_offer, hall.store))
    sockets.on("foundry_posted", partial(note_posted, hall.store))
