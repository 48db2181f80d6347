"""Redirects imports from the user's tree, and from installations of it, to the copy."""

import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from os.path import dirname, exists, join, realpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

ROOT = os.environ["DTG_ORIGINAL"]
COPY = os.environ["DTG_COPY"]
EXTENSION_LOG = os.environ["DTG_EXTENSION_LOG"]
PLUG_IN = "dtg_every_test"
INSTALL_FOLDERS = {"site-packages", "dist-packages"}
# Where in a root its importable packages may lie.
SOURCE_FOLDERS = ("", "src", "lib", "python", "Lib", "source")


def is_installed(path: str) -> bool:
    return not INSTALL_FOLDERS.isdisjoint(path.split(os.sep))


def in_copy(path: str) -> str:
    """The copy of a path in the user's tree, or else the path itself."""
    real = realpath(path)
    if not (real + os.sep).startswith(ROOT + os.sep) or is_installed(real[len(ROOT) :]):
        return path
    moved = COPY + real[len(ROOT) :]
    return moved if exists(moved) else path


def own_version(name: str, installed: ModuleSpec) -> "ModuleSpec | None":
    """The project's module of the same name as one that is installed."""
    is_package = installed.submodule_search_locations is not None
    for folder in SOURCE_FOLDERS:
        spec = PathFinder.find_spec(name, [join(COPY, folder, *name.split(".")[:-1])])
        if spec is None or not spec.has_location or is_package != (spec.submodule_search_locations is not None):
            continue
        if spec.submodule_search_locations is not None:
            # Compiled and generated modules may exist only in the installation.
            spec.submodule_search_locations.extend(installed.submodule_search_locations or [])
        return spec
    return None


def redirected(name: str, spec: ModuleSpec) -> ModuleSpec:
    if not spec.has_location or spec.origin is None:
        return spec
    if is_installed(spec.origin):
        return own_version(name, spec) or spec
    moved = in_copy(spec.origin)
    if moved == spec.origin:
        return spec
    from importlib.util import spec_from_file_location

    folders = spec.submodule_search_locations
    folders = None if folders is None else [in_copy(folder) for folder in folders]
    return spec_from_file_location(name, moved, submodule_search_locations=folders) or spec


class LoggingLoader(ExtensionFileLoader):
    """Many projects fall back on Python if their extension does not load, and their tests then pass without it."""

    def exec_module(self, module: "ModuleType") -> None:
        super().exec_module(module)
        with open(EXTENSION_LOG, "a", encoding="utf-8") as log:
            log.write(self.name + "\n")


def logged(spec: ModuleSpec) -> ModuleSpec:
    if type(spec.loader) is ExtensionFileLoader and realpath(spec.loader.path).startswith(COPY + os.sep):
        spec.loader = LoggingLoader(spec.loader.name, spec.loader.path)
    return spec


class CopyFinder:
    """Asks the other finders, and corrects their answer."""

    def __init__(self) -> None:
        self.asking: "set[str]" = set()

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name == PLUG_IN:
            return PathFinder.find_spec(name, [dirname(__file__)])
        if name == "_pytest.config" and "PYTEST_CURRENT_TEST" not in os.environ:
            # Set no earlier, since a Python that does not have this finder would fail to load the plug-in.
            os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [os.environ.get("PYTEST_PLUGINS"), PLUG_IN]))
        # Another finder may ask all the others, too.
        if name in self.asking or self not in sys.meta_path:
            return None
        self.asking.add(name)
        try:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                if not hasattr(finder, "find_spec"):
                    return None
                spec = finder.find_spec(name, path, target)
                if spec is not None:
                    return logged(redirected(name, spec))
            return None
        finally:
            self.asking.discard(name)


def install() -> None:
    sys.path[:] = [in_copy(entry) for entry in sys.path]
    sys.meta_path.insert(0, CopyFinder())
