"""A page of 0.1.0 that is left open would resume, and show neither attacks nor messages.

It asks its user to reload when a snapshot names a later protocol, and reads nothing else in it.
Programs speak the same protocol as before, so only that page is sent such a snapshot.
"""

from typing import Any, Final

from rollwire.limits import PROTOCOL
from rollwire_rules.shapes import JsonObject

PLEASE_RELOAD: Final = b'{"protocol":%d}' % (PROTOCOL + 1)


def is_old_page(environ: dict[str, Any], auth: JsonObject) -> bool:
    """Whether a browser has a page from this server that does not say which `page` it is."""
    # Socket libraries send the server's own origin too.
    is_browser = environ.get("HTTP_USER_AGENT", "").startswith("Mozilla/")
    _, _, origin = environ.get("HTTP_ORIGIN", "").partition("://")
    return "page" not in auth and is_browser and origin == environ.get("HTTP_HOST")
