from contextlib import contextmanager

@contextmanager
def shielded():
    try:
        yield
    except ValueError:
        pass
