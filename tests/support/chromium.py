"""Starts the system's Chromium, once for each process that asks."""

import atexit
import shutil
from functools import cache

from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = 20_000

# A name under .test reaches loopback, but as a plain-http origin with no secure context.
# The stand-in tunnel's names are never looked up.
TEST_DOMAIN = (
    "--host-resolver-rules=MAP *.test 127.0.0.1, "
    "MAP *.trycloudflare.com ~NOTFOUND, MAP *.example ~NOTFOUND"
)
# The address bar's popups cost two renderers a window. The flag replaces Playwright's own list,
# which the rest restores.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,MediaRouter,OptimizationHints,DestroyProfileOnBrowserClose,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
# Painting directly is cheaper than painting through an emulated graphics card.
NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
# A test's page is closed before optimising its scripts could pay for itself, but the next page
# can use their bytecode.
SHORT_LIVED_PAGES = (
    "--js-flags=--no-maglev --no-opt --no-flush-bytecode --min-semi-space-size=16 "
    "--single-threaded-gc"
)
# A context's tabs then share a process, which outlives each of them.
ONE_RENDERER = "--renderer-process-limit=1"
FLAGS = (
    "--disable-background-networking",
    "--disable-audio-output",
    f"--disable-features={UNUSED_FEATURES}",
    TEST_DOMAIN,
    SHORT_LIVED_PAGES,
    ONE_RENDERER,
    *NO_GPU,
)


@cache
def _playwright():
    """One for the whole process, which can hold no more."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    expect.set_options(timeout=PATIENCE_MS)
    return playwright


@cache
def _launched(program):
    browser = _playwright().chromium.launch(executable_path=program, args=FLAGS)
    atexit.register(browser.close)
    return browser


def chromium(*, notifies=False):
    """The headless shell opens a window for far less work, but it has no notifications."""
    names = PROGRAMS if notifies else ("chromium-headless-shell", *PROGRAMS)
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on the PATH. `make test` installs it."
    return _launched(program)
