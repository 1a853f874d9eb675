import pytest

from support import Host


@pytest.fixture
def host() -> Host:
    return Host()
