"""Firefox and WebKit as the system packages them, which Playwright cannot drive.

Each opens a page, and yields a function that evaluates JavaScript in it.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import websocket

PATIENCE_SECONDS = 60


def until(look, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH. `make test` installs it."
    return found


@contextmanager
def _started(command, home, *, env=None, **options):
    """In a process group of its own, so that its children end with it."""
    with (home / "browser.log").open("ab") as log:
        env = {"PATH": os.environ["PATH"], "HOME": str(home)} | (env or {})
        options = {"stdout": log, "stderr": log, "env": env, "start_new_session": True} | options
        with subprocess.Popen(command, **options) as process:
            try:
                yield process
            finally:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _dead_port():
    """A port that is held and never answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def firefox(url, home):
    program = _program("firefox-esr", "firefox")
    command = [program, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
    address = home / "WebDriverBiDiServer.json"
    with _dead_port() as nowhere:
        (home / "user.js").write_text(_offline_preferences(nowhere), encoding="utf-8")
        with _started(command, home):
            written = until(lambda: address.exists() and address.read_bytes(), "Firefox")
            line = websocket.create_connection(
                f"ws://127.0.0.1:{json.loads(written)['ws_port']}/session",
                timeout=PATIENCE_SECONDS,
                suppress_origin=True,
                http_no_proxy=["127.0.0.1"],
            )
            with closing(line):
                yield _opened_over_bidi(line, url)


def _offline_preferences(port):
    """All but loopback goes to a proxy that is not there, so Firefox cannot call home."""
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    return "".join(
        f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()
    )


def _opened_over_bidi(line, url):
    ids = count(1)

    def call(method, **params):
        line.send(json.dumps({"id": next(ids), "method": method, "params": params}))
        answer = json.loads(line.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(expression):
        answer = call(
            "script.evaluate", expression=expression, target={"context": tab}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"].get("value")

    call("session.new", capabilities={})
    tab = call("browsingContext.create", type="tab")["context"]
    call("browsingContext.navigate", context=tab, url=url, wait="complete")
    return evaluate


@contextmanager
def webkit(url, home):
    with _dead_port() as port:
        driver = [_program("WebKitWebDriver"), f"--port={port}"]
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    screen = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    direct = build_opener(ProxyHandler({}))

    def call(path, **body):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode())
        with direct.open(request, timeout=PATIENCE_SECONDS) as answer:
            return json.load(answer)["value"]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with _started(screen, home, stdout=subprocess.PIPE) as display:
        env = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
        }
        with _started(driver, home, env=env):
            until(is_listening, "WebKit's driver")
            session = call("", capabilities={})["sessionId"]
            call(f"/{session}/url", url=url)
            yield lambda expression: call(
                f"/{session}/execute/sync", script=f"return {expression}", args=[]
            )
