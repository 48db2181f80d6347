from .storage import store


def tidy(ref):
    """Normalise an order reference to four digits."""
    ref = str(int(ref))
    assert len(ref) == 4
    return ref


def handle_order(ref, body):
    """Store an order under its normalised reference."""
    key = tidy(ref)
    return store(key, body)
