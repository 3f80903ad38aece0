"""What the server does for the Foundry VTT module."""

from flask import Flask

from rollwire.live.hall import Hall
from rollwire.live.sockets import Sockets


def install(app: Flask, hall: Hall, sockets: Sockets) -> None:
    """Adds the module's routes and socket events."""
