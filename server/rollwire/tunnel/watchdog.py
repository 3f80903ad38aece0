"""A program that runs its arguments as a command, until its own standard input closes.

The server holds the other end of that pipe. So the command ends with the server on every system,
even if the server is killed.
"""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread

SECONDS_TO_END = 2


def main() -> int:
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def end() -> None:
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(SECONDS_TO_END)
        child.kill()

    def end_with_the_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        end()

    Thread(target=end_with_the_server, daemon=True).start()
    with suppress(KeyboardInterrupt):
        return child.wait()
    end()
    return 0


if __name__ == "__main__":
    sys.exit(main())
