"""`rollwire serve`. The server is imported only when it is to run, and after gevent's patching."""

import gc
import re
import secrets
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import click

from rollwire.cli.flags import flag, store_flags

SECONDS_FOR_AN_ADDRESS = 20


def patch_for_gevent() -> None:
    from gevent import monkey

    # Threads are left unpatched, because SQLite writes on a real one.
    monkey.patch_all(thread=False, queue=False, subprocess=False, os=False, signal=False)


def _check_url(context: click.Context, parameter: click.Parameter, url: str | None) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or "?" in url or "#" in url:
        raise click.BadParameter("it should look like https://example.com or http://10.0.0.5:8000")
    return url.rstrip("/")


def _check_key(context: click.Context, parameter: click.Parameter, key: str | None) -> str | None:
    if key and not re.fullmatch(r"[!-~]+", key):
        raise click.BadParameter("it travels in a header, so it must be ASCII with no spaces")
    return key


@click.command()
@flag("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@flag("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="PORT")
@flag("--public-url", metavar="URL", callback=_check_url, help="The address to put in links.")
@flag("--share", is_flag=True, help="Let players in from anywhere, through cloudflared.")
@flag("--tunnel-token", metavar="TOKEN", help="A named tunnel's, to share at a permanent address.")
@store_flags
@flag("--demo", is_flag=True, help="Open a ready table and print its links.")
@flag(
    "--host-key",
    callback=_check_key,
    help="The key that makes tables, in place of the one made on first start.",
)
@flag(
    "--rate-limit",
    type=click.FloatRange(0, 1e6),
    default=20,
    show_default=True,
    metavar="N",
    help="Commands a second for one seat, in bursts of twice that. 0 turns it off.",
)
@flag(
    "--proxies",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="How many reverse proxies are in front. Forwarded headers are ignored without this.",
)
def serve(
    *,
    host: str,
    port: int,
    public_url: str | None,
    share: bool,
    tunnel_token: str | None,
    data: Path | None,
    redis: str | None,
    disposable: bool,
    demo: bool,
    host_key: str | None,
    rate_limit: float,
    proxies: int,
) -> None:
    """Run the server."""
    # Starting up makes little garbage. `serving.serve` turns collection back on.
    gc.disable()
    patch_for_gevent()
    from rollwire import serving
    from rollwire.cli.banner import print_banner
    from rollwire.live.registry import TableRegistry
    from rollwire.settings import Settings
    from rollwire.stores import data_folder, open_store
    from rollwire.tunnel.cloudflared import read_tunnel_token

    serving.start_logging()
    with (
        closing(open_store(data, redis, disposable=disposable)) as store,
        serving.listen(host, port) as listener,
    ):
        settings = Settings(
            host=host,
            port=listener.getsockname()[1],
            host_key=host_key or store.host_key(secrets.token_urlsafe(24)),
            data=data_folder(data),
            public_url=public_url,
            rate_limit=rate_limit,
            proxies=proxies,
            tunnel_token=read_tunnel_token(tunnel_token) if tunnel_token else None,
        )
        registry = TableRegistry(store, settings)
        if share:
            registry.tunnel.start()
            registry.tunnel.wait_for_address(SECONDS_FOR_AN_ADDRESS)
        serving.serve(listener, registry, before_opening=lambda: print_banner(registry, demo=demo))
