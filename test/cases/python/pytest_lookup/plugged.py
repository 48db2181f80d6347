import pytest
from marker import source

@pytest.fixture
def from_plug_in():
    return source()

@pytest.fixture
def user():
    return source()
