"""A real Caddy on loopback, which serves https with a certificate of its own making."""

import requests

from support.servers import Process, Server, free_port


class Caddy(Server):
    """It can be used as one server. `caddyfile` reads the same variables as the project's own."""

    launch = Process.launch

    def __init__(self, folder, caddyfile, port, workers, *, prefix=""):
        Process.__init__(self, folder, port)
        self.caddyfile = caddyfile
        self.url = f"https://localhost:{port}{prefix}"
        self.clients = []
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self.env = {
            "ROLLWIRE_DOMAIN": f"localhost:{port}",
            "ROLLWIRE_WORKERS": " ".join(f"127.0.0.1:{worker.port}" for worker in workers),
            "CADDY_GLOBAL_OPTIONS": f"default_bind 127.0.0.1\nhttp_port {free_port()}",
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }

    def command(self):
        return ["caddy", "run", "--config", self.caddyfile, "--adapter", "caddyfile"]

    def is_ready(self):
        try:
            return self.request("GET", "/healthz").ok
        except (requests.ConnectionError, OSError):
            return False

    def request(self, *arguments, **options):
        return super().request(*arguments, verify=str(self.authority), **options)
