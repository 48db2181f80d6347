import unittest

import pytest
from marker import sink, source

@pytest.fixture(scope="class")
def marked_class(request):
    request.cls.item = source()

@pytest.fixture(scope="class")
def safe_class(request):
    request.cls.item = "safe"

@pytest.fixture
def marked_instance(request):
    request.instance.own = source()

@pytest.mark.usefixtures("marked_class")
class TestMarked:
    def test_class(self):
        sink(self.item)  # $ flow

@pytest.mark.usefixtures("safe_class", "marked_instance")
class TestSafe:
    def test_class(self):
        sink(self.item)  # $ clean
        sink(self.own)  # $ flow

class TestAutomatic:
    @pytest.fixture(autouse=True)
    def prepare(self):
        self.first = source()
        self.second = "safe"
        yield

    def test_instance(self):
        sink(self.first)  # $ flow
        sink(self.second)  # $ clean

class TestMethods:
    @classmethod
    def setup_class(cls):
        cls.shared = source()

    def setup_method(self):
        self.first = source()
        self.second = "safe"

    def test_state(self):
        sink(self.shared)  # $ flow
        sink(self.first)  # $ flow
        sink(self.second)  # $ clean

class Prepared(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.shared = source()

    def setUp(self):
        self.first = source()
        self.second = "safe"

@pytest.mark.usefixtures("marked_class")
class Inheriting(Prepared):
    def test_state(self):
        sink(self.item)  # $ flow
        sink(self.shared)  # $ flow
        sink(self.first)  # $ flow
        sink(self.second)  # $ clean
