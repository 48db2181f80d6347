"""Little but calls of tiny functions, in each way that Python has."""

import contextlib

import pytest

each_round = pytest.mark.parametrize("round", range(10))


class Number:
    def __init__(self, value):
        self._value = value

    @property
    def value(self):
        return self._value

    def __add__(self, other):
        return Number(self.value + other.value)

    def evaluate(self):
        return self


class Sum:
    def __init__(self, left, right):
        self.left, self.right = left, right

    def evaluate(self):
        return self.left.evaluate() + self.right.evaluate()


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def tree(depth):
    return Sum(tree(depth - 1), tree(depth - 1)) if depth else Number(1)


def pair(n):
    yield n
    yield -n


def refuse(n):
    raise ValueError(n)


@contextlib.contextmanager
def managed():
    yield


async def leaf(n):
    return n


@each_round
def test_recursion(round):
    assert fibonacci(28) == 317811


@each_round
def test_methods_properties_and_operators(round):
    assert tree(16).evaluate().value == 2**16


@each_round
def test_callbacks(round):
    assert sorted(map(lambda n: -n, range(200_000)), key=lambda n: -n)[0] == 0  # noqa: C417


@each_round
def test_generators(round):
    assert sum(sum(pair(n)) for n in range(100_000)) == 0


@each_round
def test_coroutines(round):
    async def total():
        return sum([await leaf(1) for _ in range(200_000)])

    with pytest.raises(StopIteration, match="200000"):
        total().send(None)


@each_round
def test_exceptions_and_managers(round):
    for n in range(20_000):
        with contextlib.suppress(ValueError), managed():
            refuse(n)


@each_round
def test_closures(round):
    assert sum((lambda: n)() for n in range(200_000)) > 0  # noqa: B023
