"""A stand-in for `cloudflared`, which logs as version 2026.8.2 does and connects to nothing."""

import json
import os
import sys
import time
from base64 import b64encode
from pathlib import Path

TUNNEL_TOKEN = b64encode(b'{"a":"account","t":"tunnel","s":"c2VjcmV0"}').decode()
NAMED_ADDRESS = "https://table.example"


def quick_address(start):
    return f"https://stand-in-number-{start}.trycloudflare.com"


class StandIn:
    """`env` makes it the only program on a server's PATH, so the real one can never be run."""

    def __init__(self, folder):
        self.folder = folder / "bin"
        self.folder.mkdir()
        program = self.folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "$@"\n')
        program.chmod(0o755)
        self.env = {"PATH": str(self.folder)}

    def behaves(self, how):
        """`offline`, `misrouted` or `well`, from its next start."""
        (self.folder / "behaviour").write_text(how)

    @property
    def starts(self):
        record = self.folder / "starts"
        return list(map(json.loads, record.read_text().splitlines())) if record.exists() else []

    @property
    def is_running(self):
        return any(Path(f"/proc/{start['pid']}").exists() for start in self.starts)


def _log(text, level="INF"):
    print(f"2026-08-20T10:00:00Z {level} {text}", file=sys.stderr, flush=True)


def _run(folder, arguments):
    own = {name: value for name, value in os.environ.items() if "TUNNEL_" in name}
    with (folder / "starts").open("a") as starts:
        print(json.dumps({"pid": os.getpid(), "arguments": arguments, "env": own}), file=starts)
    behaviour = (folder / "behaviour").read_text() if (folder / "behaviour").exists() else "well"
    origin = arguments[arguments.index("--url") + 1]
    if "run" in arguments:
        service = "http://localhost:1" if behaviour == "misrouted" else origin
        rules = [
            {"hostname": "photos.example", "service": "http://localhost:2"},
            {"hostname": "table.example", "service": service.replace("127.0.0.1", "localhost")},
            {"service": "http_status:404"},
        ]
        config = json.dumps(json.dumps({"ingress": rules, "warp-routing": {"enabled": False}}))
        _log(f"Updated to new configuration config={config} version=1")
    else:
        _log("Subject to the Terms of Use (https://www.cloudflare.com/website-terms/)")
        _log("Requesting new quick Tunnel on trycloudflare.com...")
        if behaviour == "offline":
            url = "https://api.trycloudflare.com/tunnel"
            sys.exit(f'failed to request quick Tunnel: Post "{url}": no such host')
        _log(f"|  {quick_address(len((folder / 'starts').read_text().splitlines()))}      |")
    _log("Registered tunnel connection connIndex=0 protocol=quic")
    time.sleep(120)


if __name__ == "__main__":
    _run(Path(os.environ["PATH"]), sys.argv[1:])
