"""How `cloudflared` is found and run, and what its log says."""

import base64
import json
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from rollwire_rules.refusal import Code, Refusal

RELEASES: Final = "https://github.com/cloudflare/cloudflared/releases/latest"
INSTALLING: Final = {
    "win32": "run `winget install --id Cloudflare.cloudflared`",
    "darwin": "run `brew install cloudflared`",
}
INSTALLING_ELSEWHERE: Final = f"install its .deb or .rpm from {RELEASES}"

# A failed request for a tunnel quotes the service's own address, which begins with `api.`.
QUICK_ADDRESS: Final = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
ROUTES: Final = re.compile(r'Updated to new configuration.* config=("(?:[^"\\]|\\.)*")')
LOG_LINE: Final = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) (.*)")
CONNECTED: Final = "Registered tunnel connection"
HOSTNAME: Final = re.compile(r"[A-Za-z0-9.-]+")
THIS_MACHINE: Final = ("localhost", "127.0.0.1", "::1")


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    how = INSTALLING.get(sys.platform, INSTALLING_ELSEWHERE)
    raise Refusal(
        f"Sharing needs Cloudflare's program cloudflared, which is not on the PATH. To get it, {how}. "
        "Then start Rollwire again, in a new terminal."
    )


def read_tunnel_token(pasted: str) -> str:
    """Cloudflare's dashboard gives the token as the last word of a command, which will also do."""
    with suppress(ValueError, IndexError):
        token = pasted.split()[-1].strip("\"'")
        if isinstance(json.loads(base64.b64decode(token, validate=True)), dict):
            return token
    message = "That is not a tunnel's token, which is one long word that begins with eyJ."
    raise Refusal(message, Code.INVALID, field="token")


def arguments(origin: str, folder: Path, *, named: bool) -> list[str]:
    # Routes in the user's own config.yml would beat --url, and publish some other service.
    config = folder / "cloudflared.yml"
    config.write_text("no-autoupdate: true\n", encoding="utf-8")
    common = ["tunnel", "--config", str(config), "--no-autoupdate", "--grace-period", "0s"]
    # Unless told `auto`, a quick tunnel tries only QUIC, which some networks block.
    return [*common, *(["run"] if named else []), "--protocol", "auto", "--url", origin]


def environment(token: str | None) -> dict[str, str]:
    """The token goes here, since other users of the machine can read a program's arguments.

    The user's own TUNNEL_ variables could pick another tunnel, or log the players' tokens.
    """
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TUNNEL_", "ROLLWIRE_"))
    }
    return kept | ({"TUNNEL_TOKEN": token} if token else {})


def address_in(line: str, origin: str) -> str | None:
    """The address that this line announces. Raises if it has a named tunnel's routes, and none is ours."""
    routes = ROUTES.search(line)
    if routes is None:
        quick = QUICK_ADDRESS.search(line)
        return quick[0] if quick and not complaint_in(line) else None
    with suppress(ValueError, LookupError, TypeError):
        for rule in json.loads(json.loads(routes[1]))["ingress"]:
            if _leads_to(rule["service"], origin) and HOSTNAME.fullmatch(rule.get("hostname", "")):
                return f"https://{rule['hostname']}"
    raise Refusal(
        "The named tunnel has no route to this server. "
        f"In Cloudflare's dashboard, give it a public hostname whose service is {origin}."
    )


def complaint_in(line: str) -> str | None:
    """An error from its log, or what it prints outside the log as it gives up."""
    if logged := LOG_LINE.match(line):
        return logged[2] if logged[1] in ("ERR", "FTL") else None
    return None if line.startswith("See 'cloudflared") or QUICK_ADDRESS.search(line) else line


def _leads_to(service: str, origin: str) -> bool:
    theirs, ours = urlsplit(service), urlsplit(origin)
    return (
        theirs.scheme == "http"
        and theirs.hostname in (*THIS_MACHINE, ours.hostname)
        and (theirs.port or 80) == ours.port
    )
