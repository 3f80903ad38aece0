"""Chromium's contexts, each with storage of its own, as a browser on another device would have."""

from urllib.parse import urlsplit

from support.chromium import PATIENCE_MS, chromium

# A test clicks faster than any person, and the page would take two of its clicks for a double click.
# So each is dated a second after the last, and long ago, which leaves no button resting. The halves
# of a real `dblclick` share a date.
CLICKS_A_SECOND_APART = """{
    const dates = new WeakMap();
    let clock = -1e9;
    Object.defineProperty(PointerEvent.prototype, "timeStamp", {
        get() {
            if (!dates.has(this)) dates.set(this, this.detail > 1 ? clock : (clock += 1000));
            return dates.get(this);
        },
    });
}"""
# A transparent page is laid out and takes clicks as usual, but no pixels are worked out for it.
# `pages.painted` is for what needs them.
UNPAINTED = """
    window.unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html, :modal, :popover-open, ::backdrop { opacity: 0 !important }");
    document.adoptedStyleSheets = [unpainted];
"""

_idle = []


class Profile:
    """For one test. `options` are Playwright's, and nothing is animated unless they say so."""

    def __init__(self, **options):
        browser = chromium(notifies="notifications" in options.get("permissions", ()))
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(CLICKS_A_SECOND_APART + UNPAINTED)

    def release(self):
        self.context.close()


class ReusedProfile(Profile):
    """Emptied for the next test. A blank tab keeps its process, and the scripts compiled there."""

    @classmethod
    def take(cls, viewport):
        return _idle.pop() if _idle else cls(viewport)

    def __init__(self, viewport):
        super().__init__(viewport=viewport)
        self._blank = self.context.new_page()
        self._blank.evaluate("void (window.RealDate = Date)")
        self._devtools = self.context.new_cdp_session(self._blank)
        self._origins = set()
        self.context.on("framenavigated", self._note_the_origin)

    def release(self):
        # Playwright cannot give a context its real clock back.
        if self._blank.evaluate("Date !== RealDate"):
            super().release()
            return
        for page in self.context.pages:
            if page != self._blank:
                page.close()
        self.context.unroute_all()
        self.context.set_offline(False)
        while self._origins:
            stored = {"origin": self._origins.pop(), "storageTypes": "local_storage"}
            self._devtools.send("Storage.clearDataForOrigin", stored)
        _idle.append(self)

    def _note_the_origin(self, frame):
        url = urlsplit(frame.url)
        if url.scheme in ("http", "https"):
            self._origins.add(f"{url.scheme}://{url.netloc}")
