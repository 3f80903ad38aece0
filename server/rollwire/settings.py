"""What the operator has chosen."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    host_key: str
    # The folder for backups, and for the embedded store.
    data: Path
    # With no trailing slash.
    public_url: str | None = None
    # Commands a second for one seat; 0 is no limit.
    rate_limit: float = 20
    # How many reverse proxies stand in front, and so how far forwarded headers are believed.
    proxies: int = 0
    # A named tunnel's. With none, sharing uses the one kept in `data`, or else a quick tunnel.
    tunnel_token: str | None = None

    def url_at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
