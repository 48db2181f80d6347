"""How long a function or a call site is watched once it only repeats itself.

Patience lasts from test to test. It halves each time that it runs out, and is whole again when waiting brings something
new. So what always does the same soon costs about one event a test, while what varies stays watched.
"""

from __future__ import annotations

# In repeats.
FUNCTION_PATIENCE, LEAST_FUNCTION_PATIENCE = 32, 1
SITE_PATIENCE = 8
# A site with more targets in one test, such as one that calls ever new objects, is switched off.
MAX_SITE_TARGETS = 64


class Site:
    __slots__ = ("patience", "repeats", "targets", "test")

    def __init__(self) -> None:
        self.patience = SITE_PATIENCE
        # The rest is of the test with this number.
        self.test = -1
        self.repeats = 0
        self.targets: list[int] = []
