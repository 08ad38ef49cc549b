import os

import pytest

from tests.support.browser import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("SPARRING_REQUIRE_CHROMIUM") else pytest.skip
        give_up("The page's tests need `chromium` on PATH. On Debian: apt-get install chromium")
    with chromium() as browser:
        yield browser
