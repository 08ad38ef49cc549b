import pytest

from tests.support.browser import BROWSERS, WebPage, launched


@pytest.fixture(scope="module")
def browser():
    with launched("chromium") as browser:
        yield browser


@pytest.fixture(scope="module", params=BROWSERS)
def each_browser(request):
    with launched(request.param) as browser:
        yield browser


@pytest.fixture
def fresh(each_browser, address):
    """The page on a first visit, in each browser."""
    tab = WebPage(each_browser, address, 1280, 800)
    yield tab
    tab.page.context.close()
    assert [error for error in tab.errors if "status of 422" not in error] == []
