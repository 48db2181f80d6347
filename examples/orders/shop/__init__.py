"""A small order desk: requests come in, are checked, stored and logged."""

from .orders import handle_order

__all__ = ["handle_order"]
