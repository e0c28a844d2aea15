import pytest

from tests.check.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
