"""Makes Python import a project from its scratch copy, wherever else an installation or a path would find it.

Any version of Python may read this file, so it keeps to syntax that all of them know.
"""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def step_aside():  # type: () -> None
    """Runs the sitecustomize that this one hides. With none, `site` gets the ImportError that it expects."""
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
    sys.path_importer_cache.pop(HERE, None)
    this = sys.modules.pop("sitecustomize")
    __import__(this.__name__)


if sys.version_info[0] >= 3 and "DTG_COPY" in os.environ:
    __import__("dtg_copy").install()
step_aside()
