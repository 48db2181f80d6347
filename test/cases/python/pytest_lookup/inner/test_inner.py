import pytest
from marker import sink
from shared import *

@pytest.fixture
def late(request):
    return request.getfixturevalue("imported")

def test_override(token, renamed, original, late):
    sink(token["outer"])  # $ flow
    sink(token["own"])  # $ clean
    sink(renamed)  # $ clean
    sink(original)  # $ flow
    sink(late)  # $ flow
