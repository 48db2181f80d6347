"""The little that the tracer reads from bytecode. `dis` is not used: it is Python code that a test could patch."""

from __future__ import annotations

import sys
from opcode import hasname, opname

from .codes import Code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Optional

    # Offset, operation, argument, and the name that it loads.
    Instruction = tuple[int, str, int, Optional[str]]

HAS_NAME = frozenset(hasname)
# Loads whose argument holds flags beneath the index of the name.
NAME_SHIFTS = {"LOAD_GLOBAL": 1} if sys.version_info >= (3, 11) else {}
if sys.version_info >= (3, 12):
    NAME_SHIFTS.update(LOAD_ATTR=1, LOAD_SUPER_ATTR=2)


def instructions(code: Code) -> list[Instruction]:
    if code.instructions is not None:
        return code.instructions
    raw, variables, extension = code.code, code.variables, 0
    listed: list[Instruction] = []
    for offset in range(0, len(code.bytecode), 2):
        operation, argument = opname[code.bytecode[offset]], code.bytecode[offset + 1] | extension
        extension = argument << 8 if operation == "EXTENDED_ARG" else 0
        if operation in ("CACHE", "EXTENDED_ARG", "PRECALL"):
            continue
        name = None
        if operation.startswith("LOAD_") and code.bytecode[offset] in HAS_NAME:
            name = raw.co_names[argument >> NAME_SHIFTS.get(operation, 0)]
        elif operation == "LOAD_DEREF" and sys.version_info < (3, 11):
            name = variables[len(raw.co_varnames) + argument]
        elif operation in ("LOAD_FAST", "LOAD_FAST_CHECK", "LOAD_FAST_BORROW", "LOAD_DEREF"):
            name = variables[argument]
        listed.append((offset, operation, argument, name))
    code.instructions = listed
    return listed


def is_call(operation: str) -> bool:
    return operation.startswith("CALL") and "INTRINSIC" not in operation


def call_before(code: Code, offset: int) -> int | None:
    """The offset of the instruction before this one, if it is a call."""
    before = [instruction for instruction in instructions(code) if instruction[0] < offset]
    return before[-1][0] if before and is_call(before[-1][1]) else None


def mentions(code: Code, name: str, is_property: bool) -> list[int]:
    """The offsets at which it calls something of that name, or reads it if it is a property."""
    listed = instructions(code)
    found = []
    for index, (offset, operation, _, loaded) in enumerate(listed):
        if loaded != name:
            continue
        if is_property:
            found += [offset] if operation == "LOAD_ATTR" else []
            continue
        # A call starts where the expression that it calls does.
        start = code.position(offset)[::2]
        found += [at for at, later, _, _ in listed[index:] if is_call(later) and code.position(at)[::2] == start][:1]
    return found
