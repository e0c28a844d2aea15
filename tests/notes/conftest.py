import pytest

from scripts.setup import build_site


@pytest.fixture(scope="session")
def built():
    build_site()
