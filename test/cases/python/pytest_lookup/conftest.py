import pytest
from marker import source

pytest_plugins = ["plugged"]

@pytest.fixture
def token():
    return source()

@pytest.fixture
def user():
    return "safe"

@pytest.fixture
def greeting(user):
    return "hello " + user

@pytest.fixture(name="renamed")
def fixture_renamed():
    return source()
