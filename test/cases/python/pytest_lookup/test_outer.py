import pytest
from marker import sink, source
from shared import imported, original as alias

def test_conftest(token, user, greeting, renamed, from_plug_in):
    sink(token)  # $ flow
    sink(user)  # $ clean
    sink(greeting)  # $ clean
    sink(renamed)  # $ flow
    sink(from_plug_in)  # $ flow

def test_imported(imported, alias, token="safe"):
    sink(imported)  # $ flow
    sink(alias)  # $ flow
    sink(token)  # $ clean

def test_by_name(request):
    sink(request.getfixturevalue("token"))  # $ flow
    sink(request.getfixturevalue("user"))  # $ clean

class Base:
    @pytest.fixture
    def token(self):
        return "safe"

    def test_inherited(self, user):
        sink(user)  # $ flow

class TestDerived(Base):
    @pytest.fixture
    def user(self):
        return source()

    def test_class(self, token, greeting):
        sink(token)  # $ clean
        sink(greeting)  # $ flow

    class TestNested:
        def test_nested(self, user):
            sink(user)  # $ flow
