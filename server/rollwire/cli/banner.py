"""What the server prints on starting."""

import os
import sys
import webbrowser
from threading import Thread

import click

from rollwire.access.credentials import link
from rollwire.demo import DEMO, open_demo
from rollwire.http.addresses import is_local, own_url
from rollwire.live.registry import TableRegistry
from rollwire.stores.sqlite import SqliteStore

ONLY_THIS_MACHINE = """\
Only this machine can open these links. For players on your network, start with --host 0.0.0.0.
For players elsewhere, start with --share, or press Share over the internet on the host page."""
QUICK_TUNNEL = "This address lasts until the tunnel stops. With --tunnel-token it is permanent."


def print_banner(registry: TableRegistry, *, demo: bool) -> None:
    url = own_url(registry)
    links = {"Host": link(url, "host", registry.settings.host_key)}
    tunnel = registry.tunnel
    if tunnel.url:
        # A browser keeps its seats by address, and this one never changes.
        links["Local host"] = link(tunnel.origin, "host", registry.settings.host_key)
    if demo:
        table = open_demo(registry.store, registry.get(DEMO))
        links |= {
            "GM": link(url, "gm", table.gm_token),
            "Player": link(url, "seat", table.player_token),
            "Invite": link(url, "invite", table.invite),
            "Spectator": link(url, "watch", table.spectator_token),
        }
    kept_in = registry.store.path.parent if isinstance(registry.store, SqliteStore) else "Redis"
    lines = [f"Rollwire is ready at {url}/ and keeps its tables in {kept_in}", ""]
    lines += [f"  {f'{name} link:':17}{each}" for name, each in links.items()]
    lines += ["", f"Backups are in {registry.backups.folder.path}"]
    lines += ["The host link makes and deletes tables: keep it to yourself."]
    if tunnel.is_on and not tunnel.url:
        lines += ["The tunnel has no address yet. The host page shows it when it comes."]
    elif tunnel.url and not tunnel.is_named:
        lines += [QUICK_TUNNEL]
    elif is_local(url):
        lines += [ONLY_THIS_MACHINE]
    click.echo("\n".join(lines))
    if demo and _is_at_a_desktop():
        # A new tunnel's address takes a while to work.
        gm_link = link(tunnel.origin if tunnel.url else url, "gm", table.gm_token)
        Thread(target=webbrowser.open, args=[gm_link], daemon=True).start()


def _is_at_a_desktop() -> bool:
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    is_native = sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
    return sys.stdout.isatty() and bool(has_display or is_native)
