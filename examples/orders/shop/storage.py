from dataclasses import dataclass

ORDERS = {}


@dataclass
class Receipt:
    key: str
    size: int


def store(key, body):
    """Keep the body under the key."""
    ORDERS[key] = body
    return Receipt(key, len(body))
