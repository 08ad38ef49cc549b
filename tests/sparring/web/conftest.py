import pytest

from tests.support.browser import launched


@pytest.fixture(scope="module")
def browser():
    with launched("chromium") as browser:
        yield browser
