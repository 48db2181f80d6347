# A manager that swallows an exception lets the states at the raise go on past the block.
import threading
from contextlib import ExitStack, contextmanager, suppress
from helpers import shielded

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Quiet:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.reason = error.args[0] if error else "safe"
        return kind is ValueError

class Quieter(Quiet):
    pass

class Watching:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.error = error
        return False

@contextmanager
def attempt(errors):
    try:
        yield
    except ValueError as error:
        errors.append(error)

@contextmanager
def nested():
    with Quiet():
        yield

@contextmanager
def tidy():
    try:
        yield
    finally:
        pass

def fail(reason="safe"):
    raise ValueError(reason)

def harmless():
    return "safe"

def given(manager):
    value = source()
    with manager:
        value = fail()
    sink(value)  # $ flow

def swallowed():
    a = b = c = d = e = source()
    with Quiet():
        a = fail()
    sink(a)  # $ flow
    with Quieter():
        b = fail()
    sink(b)  # $ flow
    with nested():
        c = fail()
    sink(c)  # $ flow
    with shielded():
        d = fail()
    sink(d)  # $ flow
    with ExitStack() as stack:
        stack.enter_context(suppress(ValueError))
        e = fail()
    sink(e)  # $ flow

def ordinary():
    guard = threading.Lock()
    a = b = c = d = source()
    with guard:
        a = harmless()
    sink(a)  # $ clean
    with open(__file__):
        b = harmless()
    sink(b)  # $ clean
    with Watching():
        c = harmless()
    sink(c)  # $ clean
    with tidy():
        d = harmless()
    sink(d)  # $ clean

def received():
    errors = []
    with attempt(errors):
        fail(source())
    sink(errors)  # $ flow
    with Quiet() as quiet:
        fail(source())
    sink(quiet.reason)  # $ flow
    watching = Watching()
    try:
        with watching:
            fail(source())
    except ValueError:
        sink(watching.error)  # $ flow

given(Quiet())
swallowed()
ordinary()
received()
