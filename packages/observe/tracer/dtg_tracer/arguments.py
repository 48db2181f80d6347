"""The arguments of a call into C, which no event gives. Constants, variables and their fields can be read."""

from __future__ import annotations

from opcode import HAVE_ARGUMENT, opmap, stack_effect

from .bytecode import instructions
from .codes import OPTIMIZED, Code
from .recorder import Recorder
from .values import UNKNOWN, fields_of, member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .bytecode import Instruction

# Counting back through these would miscount, or read a variable that has changed since.
UNCOUNTABLE = ("JUMP", "STORE", "SWAP", "COPY", "FOR_ITER", "SEND", "END_")


def written_arguments(code: Code, offset: int) -> list[list[Instruction]]:
    """The instructions of each positional argument, found by their effect on the stack. Empty where that is unsure."""
    before = [instruction for instruction in instructions(code) if instruction[0] <= offset]
    _, operation, count, _ = before.pop()
    if operation != "CALL" or before[-1][1] == "KW_NAMES":
        return []
    flat: list[Instruction] = []
    for at, step, argument, name in before:
        if step.startswith("LOAD_FAST") and "_LOAD_FAST" in step:
            flat += [(at, "LOAD_FAST", index, code.variables[index]) for index in divmod(argument, 16)]
        else:
            flat.append((at, step, argument, name))
    arguments: list[list[Instruction]] = [[] for _ in range(count)]
    for position in reversed(range(count)):
        depth, steps = 0, []
        while depth < 1:
            if not flat or any(word in flat[-1][1] for word in UNCOUNTABLE):
                return [[] for _ in range(count)]
            steps.append(flat.pop())
            opcode = opmap[steps[-1][1]]
            depth += stack_effect(opcode, steps[-1][2] if opcode >= HAVE_ARGUMENT else None)
        arguments[position] = steps[::-1]
    # The last operand of `a if b else c` follows a jump.
    return [[] for _ in range(count)] if flat and "JUMP" in flat[-1][1] else arguments


def read(steps: list[Instruction], code: Code, variables: Any, shared: dict[str, object]) -> object:
    if not steps:
        return UNKNOWN
    _, operation, argument, name = steps[0]
    value: object = UNKNOWN
    if operation == "LOAD_CONST":
        value = code.code.co_consts[argument]
    elif name is not None and operation in ("LOAD_GLOBAL", "LOAD_NAME"):
        value = dict.get(shared, name, UNKNOWN) if operation == "LOAD_GLOBAL" or variables is shared else UNKNOWN
    elif name is not None and code.code.co_flags & OPTIMIZED:
        value = variables.get(name, UNKNOWN)
    for _, operation, _, name in steps[1:]:
        if value is UNKNOWN or operation != "LOAD_ATTR" or name is None:
            return UNKNOWN
        # A property would have taken precedence.
        if member(type(member(type(value), name)), "__set__") is not None:
            return UNKNOWN
        value = fields_of(value).get(name, UNKNOWN)
    return value


def plain_arguments(code: Code, offset: int, frame: FrameType, recorder: Recorder) -> list[object]:
    if offset not in code.written_arguments:
        code.written_arguments[offset] = written_arguments(code, offset)
    written = code.written_arguments[offset]
    if not any(written) or code.reads_own_locals:
        return [UNKNOWN] * len(written)
    variables = frame.f_locals
    arguments = [read(steps, code, variables, frame.f_globals) for steps in written]
    if code.code.co_flags & OPTIMIZED:
        recorder.release_locals(id(frame), variables)
    return arguments
