"""The solution that the READMEs link to."""

from tests.check.programs import checked
from tests.helpers import ROOT


def test_the_example_is_right_short_and_linked():
    source = (ROOT / "examples" / "ccf.py").read_text(encoding="utf-8")
    assert checked(source).verdict == "accepted"
    assert len(source.splitlines()) <= 30
    assert all(f"\n{name} = " in source for name in ("low", "cnt", "shift", "sentinel"))
    for name in ("README.md", "README.zh.md"):
        assert "(examples/ccf.py)" in (ROOT / name).read_text(encoding="utf-8")
