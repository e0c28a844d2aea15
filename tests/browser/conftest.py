import pytest
from playwright.sync_api import expect

from scripts.setup import build_site
from tests.browser.helpers import serving
from tests.helpers import DIST

PATIENCE = 90_000  # starting Python on a busy two-core machine
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def site():
    """The built site's address. It is in a sub-folder, as on most hosts."""
    build_site()
    with serving(DIST.parent) as address:
        yield f"{address}{DIST.name}/"


@pytest.fixture
def page(page):
    """A page on which an uncaught error, or a request that leaves this machine, fails the test."""
    faults = []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
    local = ("http://127.0.0.1:", "http://localhost:", "file:", "data:", "blob:", "about:")
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    assert faults == []
