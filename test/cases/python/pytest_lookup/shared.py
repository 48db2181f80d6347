import pytest
from marker import source

@pytest.fixture
def imported():
    return source()

@pytest.fixture
def original():
    return source()
