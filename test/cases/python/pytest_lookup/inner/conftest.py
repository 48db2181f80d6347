import pytest

@pytest.fixture
def token(token):
    return {"outer": token, "own": "safe"}

@pytest.fixture
def renamed():
    return "safe"
