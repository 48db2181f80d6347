import pytest
from marker import sink, source

ROWS = [("safe", source()), ("safe", "safe")]
both = pytest.mark.parametrize("shared", ["safe", source()])
pytestmark = [pytest.mark.parametrize("everywhere", [source()])]

@pytest.fixture(autouse=True)
def accept(everywhere):
    sink(everywhere)  # $ flow

@pytest.fixture(params=["safe", pytest.param(source(), id="marked")])
def varied(request):
    return request.param

@pytest.fixture
def boxed(request):
    return [request.param, "safe"]

@pytest.fixture
def user():
    return source()

@pytest.fixture
def greeting(user):
    return "hello " + user

@pytest.mark.parametrize("first, second", ROWS)
def test_text(first, second):
    sink(first)  # $ clean
    sink(second)  # $ flow

@pytest.mark.parametrize(["first", "second"], [pytest.param(source(), "safe", id="one"), ("safe", "safe")])
def test_list(first, second):
    sink(first)  # $ flow
    sink(second)  # $ clean

@pytest.mark.parametrize("pair", [("safe", source())])
@pytest.mark.parametrize(argnames=("only",), argvalues=[([source(), "safe"],)])
@both
def test_stacked(pair, only, shared):
    sink(pair[0])  # $ clean
    sink(pair[1])  # $ flow
    sink(only[0])  # $ flow
    sink(only[1])  # $ clean
    sink(shared)  # $ flow

@pytest.mark.parametrize("key,value", {"safe": source()}.items())
def test_iterable(key, value):
    sink(key)  # $ clean
    sink(value)  # $ flow

def test_params(varied):
    sink(varied)  # $ flow

@pytest.mark.parametrize("boxed, plain", [(source(), "safe")], indirect=["boxed"])
def test_indirect(boxed, plain):
    sink(boxed[0])  # $ flow
    sink(boxed[1])  # $ clean
    sink(plain)  # $ clean

@pytest.mark.parametrize("boxed, varied", [("safe", "safe")], indirect=True)
def test_all_indirect(boxed, varied):
    sink(boxed[0])  # $ clean
    sink(varied)  # $ clean

@pytest.mark.parametrize("user", ["safe"])
def test_in_place_of_a_fixture(greeting):
    sink(greeting)  # $ clean

@pytest.mark.parametrize("item", [source()])
class TestMarked:
    def test_method(self, item):
        sink(item)  # $ flow
