"""The web page in the machine's own browsers, for its tests and its screenshot. No browser is ever downloaded."""

import json
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from sparring.envs.encounters.spec import PERSON
from tests.support.node import require

BROWSERS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
# So that it contacts nothing but the server.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TIMEOUT_MS = 30_000
# The answer waits in the page, out of an abort's reach, as when it is already on its way.
_HOLD = """(but) => {
    const send = fetch;
    window.fetch = async (path, request) => {
        if (path !== "/v1/step" || JSON.parse(request.body).move === but) return send(path, request);
        window.fetch = send;
        const answer = await (await send(path, request)).json();
        document.body.toggleAttribute("data-held");
        await new Promise((go) => (window.release = go));
        document.body.toggleAttribute("data-held");
        return { ok: true, json: async () => answer };
    };
}"""
# Firefox tells Playwright of no download, so the page's own files are read where it makes them.
_KEEP_SAVES = """() => {
    const address = URL.createObjectURL;
    URL.createObjectURL = (blob) => address((window.lastSaved = blob));
}"""
_PASTE = """(text) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    event.clipboardData = { getData: () => text, files: [] };
    document.activeElement.dispatchEvent(event);
}"""


@contextmanager
def launched(name):
    program = next(filter(None, map(shutil.which, BROWSERS[name])), None)
    require(program, f"This needs {name} on PATH. On Debian: apt-get install {BROWSERS[name][0]}")
    expect.set_options(timeout=TIMEOUT_MS)
    # That channel is a stock Firefox, which Playwright drives by WebDriver BiDi.
    options = {"args": FLAGS} if name == "chromium" else {"channel": "moz-firefox"}
    with (
        sync_playwright() as playwright,
        getattr(playwright, name).launch(executable_path=program, **options) as browser,
    ):
        yield browser


class WebPage:
    """The page, as a game master uses it. `errors` gathers console messages, exceptions and foreign requests."""

    def __init__(self, browser, address, width=1440, height=900, **options):
        options |= {"reduced_motion": "reduce"} if browser.browser_type.name == "chromium" else {}
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.errors = []
        self.page.on("console", lambda message: self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or self.errors.append(sent.url))
        self.page.goto(address)
        self["#teams .team"].first.wait_for()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def click(self, selector):
        """A real click, without Playwright's wait for the element to stand still for some frames."""
        self[selector].first.click(force=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, selector, value):
        """Type over what a box holds. In Firefox, Playwright's `fill` adds to a number that is there."""
        self[selector].press("ControlOrMeta+a")
        self.press("Backspace", *str(value))

    def paste(self, text):
        self.page.evaluate(_PASTE, text)

    def idle(self):
        """Until no request is on its way, or one is held."""
        self.page.wait_for_function("() => !document.body.matches('[data-busy]:not([data-held])')")

    def choose(self, encounter):
        """On the screen for a new fight, pick a shipped encounter or `RULESET/` for a blank one, or paste a dict."""
        if not self["#setup"].is_visible():
            self.click("#new-fight")
        self["#teams .team"].first.wait_for()
        self["#draft-title"].evaluate("title => title.textContent = ''")
        if isinstance(encounter, str):
            self[f"#sources [value={encounter.partition('/')[0]}]"].click()
            self[f"#shipped [value='{encounter}']"].click()
        else:
            self.paste(json.dumps(encounter))
        expect(self["#draft-title"]).not_to_be_empty()
        self.idle()

    def start(self, encounter=None, players=(PERSON, PERSON), seed=1, pace="Instant"):
        """Any fight that is on is discarded."""
        if encounter:
            self.choose(encounter)
        for side, player in enumerate(players):
            self["#teams .player"].nth(side).select_option(player)
        self["#seed"].fill("" if seed is None else str(seed))
        self.click("#start")
        self["#setup:not([open]), #question[open]"].wait_for(state="attached")
        if self["#question"].is_visible():
            self.click("text=Discard it")
        self["#setup"].wait_for(state="hidden")
        self["#pace"].select_option(label=pace)
        self["#decision"].focus()

    def at_move(self, number, of=None):
        expect(self["#position"]).to_have_text(f"Move {number} of {number if of is None else of}")

    def hold_next_step(self, but):
        """Until the page's `release()` is called, which exists once the body has `data-held`."""
        self.page.evaluate(_HOLD, but)

    def expect_errors(self, *phrases):
        """Chromium logs each failed request by itself."""
        assert all(phrase in fault for phrase, fault in zip(phrases, self.errors, strict=True))
        self.errors.clear()

    def saved(self, key):
        with self.page.expect_download() as download:
            self.press(key)
        return download.value.path()

    @property
    def save(self):
        self.page.evaluate(_KEEP_SAVES)
        self["#save-fight"].dispatch_event("click")
        return json.loads(self.page.evaluate("() => lastSaved.text()"))

    @property
    def state(self):
        """The saved fight, less who plays it."""
        state = self.save
        for side in state["sides"]:
            side.pop("played_by", None), side.pop("real_dice", None)
        return state

    @property
    def chances(self):
        """The first side's, read off the graph."""
        return [1 - float(y) / 100 for y in re.findall(r",([0-9.]+)", self["#curve .line"].first.get_attribute("d"))]
