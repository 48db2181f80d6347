"""Which files are the project's.

This runs amid tests, which may have patched `os` and `os.path`, so it calls only C functions bound at the start.
"""

from __future__ import annotations

import os
import sys
from _io import FileIO
from os import getcwd, readlink, stat

from .log import Log

if sys.version_info >= (3, 12):
    from _sha2 import sha256  # type: ignore[import-not-found,unused-ignore]
else:
    from _sha256 import sha256  # type: ignore[import-not-found,unused-ignore]

INSTALL_FOLDERS = ("site-packages", "dist-packages")
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# Where in a root its importable packages may lie.
SOURCE_FOLDERS = ("", "src/", "lib/", "python/", "Lib/", "source/")
MAX_LINKS = 40
IS_WINDOWS = os.name == "nt"


def resolve(path: str) -> str:
    """`os.path.realpath`, with forward slashes."""
    if IS_WINDOWS:
        return os.path.realpath(path).replace("\\", "/")
    ahead = (path if path.startswith("/") else f"{getcwd()}/{path}").split("/")[::-1]
    done, links = "", 0
    while ahead:
        part = ahead.pop()
        if part == "..":
            done = done.rpartition("/")[0]
        elif part not in ("", "."):
            try:
                target = readlink(f"{done}/{part}") if links < MAX_LINKS else None
            except (OSError, ValueError):
                target = None
            if target is None:
                done += f"/{part}"
            else:
                links += 1
                done = "" if target.startswith("/") else done
                ahead += target.split("/")[::-1]
    return done


def exists(path: str) -> bool:
    try:
        stat(path)
    except (OSError, ValueError):
        return False
    return True


def content(path: str) -> bytes | None:
    try:
        with FileIO(path) as file:
            return file.readall()
    except (OSError, ValueError):
        return None


class File:
    def __init__(self, number: int, path: str, source: bytes) -> None:
        self.number = number
        self.path = path
        self.module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        # Needed only to turn columns in UTF-8 into columns in UTF-16.
        self.lines = None if source.isascii() else source.removeprefix(b"\xef\xbb\xbf").splitlines()

    def column(self, line: int, offset: int) -> int:
        if self.lines is None or not 0 < line <= len(self.lines):
            return offset
        return len(self.lines[line - 1][:offset].decode("utf-8", "replace").encode("utf-16")) // 2 - 1


class Project:
    def __init__(self, root: str, log: Log) -> None:
        self.root = resolve(root) + "/"
        self.log = log
        self.standard_library = resolve(os.path.dirname(os.__file__)) + "/"
        self.own_folder = resolve(log.folder) + "/"
        self.script = resolve(sys.argv[0]) if sys.argv else ""
        self.by_name: dict[str, File | None] = {}
        self.by_path: dict[str, File] = {}
        self.next_number = iter(range(sys.maxsize)).__next__

    def file(self, name: str) -> File | None:
        """The project's file for a `co_filename`."""
        if name not in self.by_name:
            self.by_name[name] = None if name.startswith("<") else self.find(resolve(name))
        return self.by_name[name]

    def holds(self, path: str) -> bool:
        if not path.startswith(self.root) or path.startswith(self.own_folder):
            return False
        folder = self.root
        for part in path[len(self.root) :].split("/")[:-1]:
            folder += f"{part}/"
            if part in INSTALL_FOLDERS or any(exists(folder + mark) for mark in ENVIRONMENT_MARKS):
                return False
            if folder == self.standard_library:
                return False
        return True

    def is_standard(self, name: str) -> bool:
        path = resolve(name)
        is_installed = any(f"/{folder}/" in path for folder in INSTALL_FOLDERS)
        return (path.startswith(self.standard_library) or "/lib-dynload/" in path or "/DLLs/" in path) and not (
            is_installed or self.holds(path)
        )

    def find(self, path: str) -> File | None:
        # Templates are compiled under their own names, too.
        if not path.endswith((".py", ".pyw")) and path != self.script:
            return None
        original = self.original(path)
        if original is None and self.holds(path):
            original = path[len(self.root) :]
        if original is None:
            return None
        if original not in self.by_path:
            source = content(self.root + original)
            if source is None:
                return None
            file = File(self.next_number(), original, source)
            self.log.record("file", file.number, original, sha256(source).hexdigest())
            self.by_path[original] = file
        return self.by_path[original]

    def original(self, path: str) -> str | None:
        """The root's file of which this is an installed or built copy."""
        parts = path.split("/")
        starts = [
            index + 1
            for index, part in enumerate(parts[:-1])
            if part in INSTALL_FOLDERS or (part.partition(".")[0] == "lib" and parts[index - 1] == "build")
        ]
        if not starts or (self.root.count("/") > starts[-1] and path.startswith(self.root)):
            return None
        inner = "/".join(parts[starts[-1] :])
        for folder in SOURCE_FOLDERS:
            source = content(self.root + folder + inner)
            if source is None or not self.holds(self.root + folder + inner):
                continue
            if source == content(path):
                return folder + inner
            self.log.record("differs", folder + inner, path)
        return None
