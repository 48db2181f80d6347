"""Tells the functions of extension modules from those of the interpreter and its standard library."""

from __future__ import annotations

import sys
from types import (
    BuiltinFunctionType,
    ClassMethodDescriptorType,
    MethodDescriptorType,
    MethodWrapperType,
    ModuleType,
    WrapperDescriptorType,
)

from .project import Project
from .values import bases_of, fields_of, member, members_of, module_of, name_of, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional

    # Module, owner and name.
    Native = tuple[Optional[str], Optional[str], str]

DESCRIPTORS = {
    id(MethodDescriptorType),
    id(WrapperDescriptorType),
    id(ClassMethodDescriptorType),
    id(MethodWrapperType),
}
# Callables of these classes have a `__name__` that C computes.
NAMED_BY_C = ("cython_function_or_method", "fused_cython_function", "ufunc")


def all_classes() -> set[int]:
    found: set[int] = set()
    ahead: list[type] = [object]
    while ahead:
        kind = ahead.pop()
        if id(kind) not in found:
            found.add(id(kind))
            ahead += type.__subclasses__(kind) if module_of(kind) == "builtins" else []
    return found


class Natives:
    def __init__(self, project: Project) -> None:
        self.project = project
        # An extension's class that names no module claims to be of `builtins`, but only the real ones exist this early.
        self.builtin_classes = all_classes()
        self.modules = sys.modules
        self.standard_names = {*sys.builtin_module_names, *getattr(sys, "stdlib_module_names", ())}
        self.is_extension_by_name = dict.fromkeys(sys.builtin_module_names, False)

    def key(self, target: Any) -> int:
        """A quick number that tells callables apart, and is 0 for the commonest builtins."""
        kind = type(target)
        if kind is MethodDescriptorType:
            return 0 if id(target.__objclass__) in self.builtin_classes else id(target)
        if kind is BuiltinFunctionType:
            # A bound method is a new object each time.
            return 0 if target.__module__ == "builtins" else hash(target.__name__) ^ id(type(target.__self__))
        if kind is MethodWrapperType:
            return hash(target.__name__) ^ id(target.__objclass__)
        if id(target) in self.builtin_classes:
            return 0
        return id(target)

    def identify(self, target: Any) -> Native | None:
        kind = type(target)
        if kind is BuiltinFunctionType or name_of(kind) == "builtin_method":
            return self.function(target)
        if id(kind) in DESCRIPTORS:
            return self.method(target.__objclass__, target.__name__)
        if issubclass(kind, type):
            return self.constructor(target)
        if name_of(kind) in NAMED_BY_C:
            owner, _, name = getattr(target, "__qualname__", target.__name__).rpartition(".")
            return (getattr(target, "__module__", None), owner.rpartition(".")[2] or None, name)
        call = member(kind, "__call__")
        if type(call) is not WrapperDescriptorType:
            return None
        if type_name(call.__objclass__) in ("_ctypes.CFuncPtr", "_ctypes.PyCFuncPtr"):
            name = fields_of(target).get("__name__")
            return (None, None, name) if type(name) is str else None
        return self.method(call.__objclass__, "__call__")

    def function(self, target: Any) -> Native | None:
        receiver, name, module = target.__self__, target.__name__, target.__module__
        if type(module) is str:
            return (module, None, name) if self.is_extension(module) else None
        if receiver is None:
            owner = target.__qualname__.rpartition(".")[0]
            return None if owner in ("", "str", "bytes", "bytearray") else (None, owner, name)
        own = bases_of(receiver) if issubclass(type(receiver), type) else ()
        for base in (*own, *bases_of(type(receiver))):
            found = members_of(base).get(name)
            if id(type(found)) in DESCRIPTORS or found is target:
                return self.method(base, name)
        return None

    def constructor(self, kind: type) -> Native | None:
        initializer, allocator = member(kind, "__init__"), member(kind, "__new__")
        if type(initializer) is WrapperDescriptorType and initializer.__objclass__ is not object:
            return self.method(initializer.__objclass__, "__init__")
        return self.function(allocator) if type(allocator) is BuiltinFunctionType else None

    def method(self, owner: type, name: str) -> Native | None:
        module = module_of(owner)
        if module is None or module == "builtins":
            return None if id(owner) in self.builtin_classes else (None, name_of(owner), name)
        return (module, name_of(owner), name) if self.is_extension(module) else None

    def is_extension(self, name: str) -> bool:
        if name not in self.is_extension_by_name:
            module = self.modules.get(name)
            file = fields_of(module).get("__file__") if issubclass(type(module), ModuleType) else None
            self.is_extension_by_name[name] = (
                not self.project.is_standard(file)
                if type(file) is str
                else name.partition(".")[0] not in self.standard_names
            )
        return self.is_extension_by_name[name]
