"""The page says of C and C++ what the terminal says (tests/check/test_sources.py)."""

import pytest

from tests.browser.conftest import PATIENCE
from tests.browser.cpp_view import CppView, copy_site
from tests.browser.helpers import serving
from tests.check.test_sources import UNSET
from tests.cpp.programs import OUTSIDE, C, changed, line_of


@pytest.fixture(scope="module")
def view(browser, tmp_path_factory):
    site = copy_site(tmp_path_factory.mktemp("cpp") / "site", pack=True)
    with serving(site.parent) as address, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(2 * PATIENCE)
        yield CppView(page, f"{address}site/").download()


@pytest.mark.parametrize("kind", UNSET)
def test_an_uninitialised_variable_is_named(view, kind):
    changes, name = UNSET[kind]
    source = changed(C, *changes)
    view.start(source)
    assert f"Line {line_of(source, '// here')}: The variable {name} " in view.warning()
    assert view.mistake() is None


def test_the_array_and_its_index_are_named(view):
    view.start(OUTSIDE["column.c"][0])
    assert "The array is board, and it is index number 2" in view.warning()


def test_a_missing_return_is_named(view):
    assert view.check("int show(int n) {\n  if (n) return *new int;\n}\nint main() { show(0); }") == "runtime-error"
    assert "line 3." in view.result.inner_text() and "The function show reached" in view.result.inner_text()
