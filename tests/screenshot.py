"""Takes docs/page.png: `python -m tests.screenshot`."""

import io

from PIL import Image

from tests.support.browser import PERSON, WebPage, launched
from tests.support.commands import served
from tests.support.fights import ROOT

ENCOUNTER, SEED, MOVES = "momentum/ambush", 2, 21


def screenshot(address):
    """Two agents open the fight. A person then takes over at the first side's next turn, with hints on."""
    with launched("chromium") as browser:
        tab = WebPage(browser, address, 1520, 1020, color_scheme="dark")
        tab.start(ENCOUNTER, seed=SEED, pace="Steady")
        for side in tab["#sides select"].all():
            side.select_option("trained")
        tab["#decision"].focus()
        for move in range(1, 1000):
            tab.press(".")
            tab.at_move(move)
            if move >= MOVES and tab["#decision[data-side='0'] #headline"].filter(has_text="'s turn").count():
                break
        tab["#sides select"].first.select_option(PERSON)
        tab.click("#hints")
        tab[".hint"].first.wait_for()
        tab.click("h1")
        return tab.page.screenshot()


if __name__ == "__main__":
    with served("--seed", "0") as address:
        png = screenshot(address)
    Image.open(io.BytesIO(png)).save(ROOT / "docs" / "page.png", optimize=True)
