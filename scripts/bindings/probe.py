"""Imports the extension modules in a folder, and prints as JSON the C function behind each of their names.

The pointers are read from the interpreter's own objects, so nothing here depends on reading C.

Usage: probe.py FOLDER
"""

import ctypes
import importlib
import importlib.machinery
import importlib.util
import json
import subprocess
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

WORD = ctypes.sizeof(ctypes.c_void_p)
HEADER = object.__basicsize__
# A descriptor begins with its type, its name and its qualified name.
DESCRIPTOR = HEADER + 3 * WORD
# Slots for which Python makes no wrapper, by their numbers in typeslots.h.
UNWRAPPED_SLOTS = {
    1: "__buffer__",
    2: "__release_buffer__",
    52: "__del__",
    57: "__getattr__",
    65: "__new__",
    68: "__setattr__",
}

get_slot = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))


class Pointer(NamedTuple):
    """For a member, `address` is that of its name, which only tells the library that it is from."""

    owner: str | None
    name: str
    kind: str
    address: int


class AddressInfo(ctypes.Structure):
    _fields_ = (
        ("file", ctypes.c_char_p),
        ("base", ctypes.c_void_p),
        ("symbol", ctypes.c_char_p),
        ("start", ctypes.c_void_p),
    )


def word_at(address: int) -> int:
    return ctypes.c_size_t.from_address(address).value


def offset_in(library: Path, address: int) -> int | None:
    info = AddressInfo()
    found = ctypes.CDLL(None).dladdr(ctypes.c_void_p(address), ctypes.byref(info))
    return address - info.base if found and Path(info.file.decode()) == library else None


def function_address(function: types.BuiltinFunctionType) -> int:
    return word_at(word_at(id(function) + HEADER) + WORD)


def type_pointers(owner: type) -> Iterator[Pointer]:
    for name, value in vars(owner).items():
        found: dict[str, int] = {}
        # A class written in Python may borrow a descriptor of a type written in C.
        if type(value).__module__ == "builtins" and getattr(value, "__objclass__", owner) is not owner:
            continue
        if type(value) is staticmethod and type(value.__func__) is types.BuiltinFunctionType:
            found["method"] = function_address(value.__func__)
        elif type(value) in (types.MethodDescriptorType, types.ClassMethodDescriptorType):
            found["method"] = word_at(word_at(id(value) + DESCRIPTOR) + WORD)
        elif type(value) is types.GetSetDescriptorType:
            row = word_at(id(value) + DESCRIPTOR)
            found = {"getter": word_at(row + WORD), "setter": word_at(row + 2 * WORD)}
        elif type(value) is types.MemberDescriptorType:
            found["member"] = word_at(word_at(id(value) + DESCRIPTOR))
        elif type(value) is types.WrapperDescriptorType:
            found["slot"] = word_at(id(value) + DESCRIPTOR + WORD)
        yield from (Pointer(owner.__name__, name, kind, address) for kind, address in found.items() if address)
    for number, name in UNWRAPPED_SLOTS.items():
        address = get_slot(owner, number)
        if address and all(address != get_slot(base, number) for base in owner.__bases__):
            yield Pointer(owner.__name__, name, "slot", address)


def all_types() -> list[type]:
    """Those that no module exports are still among the subclasses of their bases."""
    found: dict[int, type] = {}
    pending: list[type] = [object]
    while pending:
        one = pending.pop()
        if id(one) not in found:
            found[id(one)] = one
            pending += type.__subclasses__(one)
    return list(found.values())


def module_pointers(name: str, module: types.ModuleType) -> Iterator[tuple[str, Pointer]]:
    for member, value in vars(module).items():
        if type(value) is types.BuiltinFunctionType:
            yield name, Pointer(None, member, "function", function_address(value))
        elif type(value) is types.ModuleType and value.__spec__ is None:
            yield from module_pointers(f"{name}.{member}", value)


def load(name: str, library: Path) -> types.ModuleType:
    if name not in sys.modules and name not in sys.builtin_module_names or "." in name:
        return importlib.import_module(name)
    # The interpreter has a module of its own under this name.
    specification = importlib.util.spec_from_file_location(name, library)
    assert specification and specification.loader
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def resolve(library: Path, offsets: list[int]) -> list[tuple[str, str]]:
    """The symbol and the source file of each offset."""
    addresses = "".join(f"{offset:#x}\n" for offset in offsets)
    lines = subprocess.check_output(["addr2line", "-f", "-e", library], input=addresses, text=True).splitlines()
    return [(symbol, place.rpartition(":")[0]) for symbol, place in zip(lines[::2], lines[1::2])]


def bindings_of(name: str, library: Path) -> Iterator[dict[str, str | None]]:
    module = load(name, library)
    pointers = [*module_pointers(name, module)]
    pointers += [(name, pointer) for owner in all_types() for pointer in type_pointers(owner)]
    placed = [(holder, pointer, offset_in(library, pointer.address)) for holder, pointer in pointers]
    own = [(holder, pointer, offset) for holder, pointer, offset in placed if offset is not None]
    for (holder, pointer, _), (symbol, file) in zip(own, resolve(library, [offset for *_, offset in own])):
        target = {"symbol": None, "file": None} if pointer.kind == "member" else {"symbol": symbol, "file": file}
        yield {"module": holder, "owner": pointer.owner, "name": pointer.name, "kind": pointer.kind, **target}


def main(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
    rows: list[dict[str, str | None]] = []
    for library in sorted(path for path in folder.rglob("*") if path.name.endswith(suffixes)):
        name = ".".join([*library.relative_to(folder).parent.parts, library.name.partition(".")[0]])
        rows += bindings_of(name, library)
    print(json.dumps(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
