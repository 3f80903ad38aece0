"""What the server does for the Foundry VTT module."""

from functools import partial

from flask import Flask

from rollwire.foundry.board import answer_board
from rollwire.foundry.download import routes
from rollwire.foundry.posting import answer_offer, answer_unseen, note_posted
from rollwire.foundry.users import note_user, vouch
from rollwire.live.registry import TableRegistry
from rollwire.live.sockets import SocketServer


def install(app: Flask, registry: TableRegistry, sockets: SocketServer) -> None:
    app.register_blueprint(routes)
    sockets.on("foundry_offer", partial(answer_offer, registry.store))
    sockets.on("foundry_unseen", answer_unseen)
    sockets.on("foundry_posted", partial(note_posted, registry.store))
    sockets.on("foundry_board", partial(answer_board, registry.store))
    sockets.on("foundry_user", partial(note_user, registry))
    sockets.on("foundry_vouch", partial(vouch, registry))
