import pytest
from marker import sink, source

class Store:
    def __init__(self, item):
        self.item = item

    def get(self):
        return self.item

class Client:
    def __init__(self, store):
        self.store = store

@pytest.fixture
def store():
    return Store("safe")

@pytest.fixture
def client(store):
    return Client(store)

@pytest.fixture
def opened():
    yield Store("safe")

@pytest.fixture
def connected(opened):
    yield Client(opened)

@pytest.fixture
def filled(store):
    store.item = source()

@pytest.fixture
def yielded():
    yield Store(source())

@pytest.fixture
def lazy():
    return (item for item in [Store(source())])

@pytest.fixture
def make():
    prefix = source()

    def build(text):
        return Store(prefix), Store(text)

    return build

def test_yield(yielded, lazy):
    sink(yielded.get())  # $ flow
    sink(next(lazy).get())  # $ flow

def test_factory(make):
    first, second = make("safe")
    sink(first.get())  # $ flow
    sink(second.get())  # $ clean

def test_one_value_for_each_test(client, store):
    sink(client.store.get())  # $ clean
    store.item = source()
    sink(client.store.get())  # $ flow

def test_one_yielded_value(connected, opened):
    opened.item = source()
    sink(connected.store.get())  # $ flow

def test_untouched(store: Store):
    sink(store.get())  # $ clean

def test_changed_by_another(store, filled):
    sink(store.get())  # $ flow

@pytest.mark.usefixtures("filled")
def test_used(store):
    sink(store.get())  # $ flow

@pytest.fixture
def spare():
    return Store(source())

@pytest.fixture
def linked(spare, store):
    store.other = spare

@pytest.mark.usefixtures("filled", "linked")
def test_used_again(store):
    sink(store.get())  # $ flow
    sink(store.other.get())  # $ flow
