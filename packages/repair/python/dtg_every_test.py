"""A plug-in that has pytest give an outcome for every test, since one that is not run could be broken unseen."""

from __future__ import annotations

import json
import os
from typing import Any

# A pytest that a test starts is left as it is.
OTHERS = [name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name not in ("", __name__)]
if OTHERS:
    os.environ["PYTEST_PLUGINS"] = ",".join(OTHERS)


def pytest_configure(config: Any) -> None:
    config.option.maxfail = 0
    config.option.continue_on_collection_errors = True


def pytest_collection_modifyitems(config: Any, items: list[Any]) -> None:
    """Leaves out the tests that end the whole run, by a crash or a hang, and that no patch is meant to mend."""
    left_out = set(json.loads(os.environ.get("DTG_LEFT_OUT", "[]")))
    items[:] = [item for item in items if config.cwd_relative_nodeid(item.nodeid) not in left_out]
