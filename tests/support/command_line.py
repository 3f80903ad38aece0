"""Runs the real `rollwire` command, in the C locale, where UTF-8 is not to be taken for granted."""

import os
import subprocess
import sys
from typing import NamedTuple

C_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def rollwire(*arguments, stdin=b"", env=None):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("ROLLWIRE_")}
    ran = subprocess.run(
        [sys.executable, "-m", "rollwire.cli", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=inherited | C_LOCALE | (env or {}),
        timeout=120,
    )
    assert b"Traceback" not in ran.stderr, ran.stderr.decode()
    return Ran(ran.returncode, ran.stdout.decode(), ran.stderr.decode())
