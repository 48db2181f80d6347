"""Starts the tracer in each Python that has this folder on its PYTHONPATH, and then steps aside.

Any version of Python may read this file, so it keeps to syntax that all of them know.
"""

import os
import sys

OLDEST = (3, 9)
HERE = os.path.dirname(os.path.abspath(__file__))


def note(sentence):  # type: (str) -> None
    """Leaves word of why this process is not traced."""
    try:
        with open(os.path.join(os.path.dirname(HERE), str(os.getpid()) + ".note"), "wb") as file:
            file.write(sentence.encode("utf-8", "replace"))
    except EnvironmentError:
        pass


def trace():  # type: () -> None
    """Leaves sys.modules as it was, so that the program imports, and patches, its own copy of what the tracer uses."""
    known = set(sys.modules)
    if sys.version_info < (3, 10):
        # A second copy would drop the first one's callbacks.
        known.add("atexit")
    try:
        from dtg_tracer.isolation import private_builtins

        with private_builtins():
            from dtg_tracer.start import start
        start(os.path.dirname(HERE))
    finally:
        for name in set(sys.modules) - known:
            del sys.modules[name]


def step_aside():  # type: () -> None
    """Runs the sitecustomize that this one hides. With none, `site` gets the ImportError that it expects."""
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
    sys.path_importer_cache.pop(HERE, None)
    # Python 2 empties a module that nothing refers to.
    this = sys.modules.pop("sitecustomize")
    __import__(this.__name__)


if tuple(sys.version_info) < OLDEST:
    note("Python " + sys.version.split()[0] + " ran untraced: the tracer needs Python 3.9 or later.")
else:
    try:
        trace()
    except Exception as error:
        note("The tracer could not start in Python " + sys.version.split()[0] + ": " + repr(error))
step_aside()
