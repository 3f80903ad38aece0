"""Runs `rollwire serve` in a fork of a process that has already imported the server.

Imports are nearly all that a start costs, and the tests start well over a hundred servers.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import cache
from importlib import import_module

_asking = threading.Lock()


class Forked:
    """What the tests use of a `subprocess.Popen`."""

    def __init__(self, arguments, env, output_file):
        self.pid = _ask("fork", arguments, env, str(output_file))
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "The server did not end."
            time.sleep(0.005)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent():
    """It ends when its input does."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    parent = subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)
    atexit.register(parent.communicate)
    return parent


def _ask(*request):
    with _asking:
        print(json.dumps(request), file=_parent().stdin, flush=True)
        return json.loads(_parent().stdout.readline())


def _import_the_server():
    """In the order in which `rollwire serve` does."""
    gc.disable()
    import_module("rollwire.cli.serve").patch_for_gevent()
    for name in ("serving", "cli.banner", "stores.sqlite", "stores.redis"):
        import_module(f"rollwire.{name}")
    # The libraries and the rules stay. These hold what forks must not share, such as a worker's name.
    for name in [name for name in sys.modules if name.partition(".")[0] == "rollwire"]:
        del sys.modules[name]


def _answer_requests():
    """Returns only in a fork, with what it is to run."""
    for line in sys.stdin:
        match json.loads(line):
            case ["fork", *order]:
                if not (answer := os.fork()):
                    return order
            case ["poll", pid]:
                has_ended, status = os.waitpid(pid, os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if has_ended else None
        print(json.dumps(answer), flush=True)
    sys.exit()


def _run(arguments, env, output_file):
    with open(os.devnull) as nothing, open(output_file, "ab") as output:  # noqa: PTH123
        for descriptor, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.clear()
    os.environ.update(env)
    import_module("gevent").reinit()
    import_module("rollwire.cli").main(arguments, prog_name="rollwire")


if __name__ == "__main__":
    # After Ctrl-C the tests still need it, to end their servers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _import_the_server()
    _run(*_answer_requests())
