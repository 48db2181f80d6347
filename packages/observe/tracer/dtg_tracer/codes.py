"""What the tracer knows of each code object of the project, and of the places in it."""

from __future__ import annotations

import sys
from opcode import EXTENDED_ARG, opmap
from types import CodeType

from .log import Log
from .patience import FUNCTION_PATIENCE, Site
from .project import File, Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .bytecode import Instruction
    from .recorder import Call

LOAD_CONST = opmap["LOAD_CONST"]
OPTIMIZED, VARARGS, VARKEYWORDS = 0x1, 0x4, 0x8
GENERATOR, COROUTINE, ASYNC_GENERATOR = 0x20, 0x80, 0x200


class Code:
    """One code object. Its `owner` is the function or module that it counts as: itself, or the code around it."""

    def __init__(self, code: CodeType, file: File, around: Code | None) -> None:
        name, flags = code.co_name, code.co_flags
        self.code = code
        self.bytecode = code.co_code
        self.file = file
        self.around = around
        self.qualified_name: str = f"{around.qualified_name}.{name}" if around else file.module
        self.is_function = bool(flags & OPTIMIZED) and (name == "<lambda>" or not name.startswith("<"))
        self.owner: Code = self if self.is_function or around is None else around.owner
        self.suspends = bool(flags & (GENERATOR | COROUTINE | ASYNC_GENERATOR))
        self.yields = bool(flags & (GENERATOR | ASYNC_GENERATOR))
        count = code.co_argcount + code.co_kwonlyargcount + bool(flags & VARARGS) + bool(flags & VARKEYWORDS)
        self.parameters = code.co_varnames[:count]
        self.number = -1
        self.positions: list[tuple[int | None, ...]] | None = None
        self.instructions: list[Instruction] | None = None
        self.written_arguments: dict[int, list[list[Instruction]]] = {}
        # Frames whose result is awaited, by id.
        self.running: dict[int, Call] = {}
        self.sites: dict[int, Site] = {}
        self.patience = FUNCTION_PATIENCE
        # The rest is of the current test alone.
        self.is_touched = False
        self.lines: set[int] = set()
        self.repeats = 0
        self.is_muted = False
        self.is_unwatched = False

    @property
    def variables(self) -> tuple[str, ...]:
        """In the order of the frame's slots."""
        code = self.code
        cells = [name for name in code.co_cellvars if name not in code.co_varnames or sys.version_info < (3, 11)]
        return (*code.co_varnames, *cells, *code.co_freevars)

    @property
    def reads_own_locals(self) -> bool:
        """Then the program may hold the very dictionary that `f_locals` gives."""
        return not {"locals", "vars", "exec", "eval", "f_locals"}.isdisjoint(self.code.co_names)

    def position(self, offset: int) -> tuple[int | None, ...]:
        """Line, end line, column and end column of an instruction, in Python's units."""
        if self.positions is None:
            self.positions = positions_of(self.code)
        return self.positions[max(0, min(offset // 2, len(self.positions) - 1))]

    def line_before(self, offset: int) -> int:
        """Of the nearest instruction that has a line, from this one back."""
        lines = (self.position(before)[0] for before in range(offset, -1, -2))
        return next(filter(None, lines), self.code.co_firstlineno)

    def site(self, offset: int) -> list[int]:
        line, end_line, column, end_column = self.position(offset)
        if not line:
            return [self.code.co_firstlineno]
        if end_line is None or column is None or end_column is None:
            return [line]
        return [line, self.file.column(line, column), end_line, self.file.column(end_line, end_column)]

    def within(self) -> list[int] | None:
        """A place in a lambda's body. Some of its instructions have none."""
        if self.code.co_name != "<lambda>":
            return None
        sites = [self.site(offset) for offset in range(0, len(self.code.co_code), 2)]
        return next((site[:2] for site in sites if len(site) == 4 and site[1] > 0), None) or self.last_character()

    def last_character(self) -> list[int] | None:
        """From the instruction that loads it, since a body that is a constant may have no place of its own."""
        around = self.around
        if around is None:
            return None
        for offset in range(0, len(around.bytecode), 2):
            if around.bytecode[offset] == LOAD_CONST:
                extension = around.bytecode[offset - 1] << 8 if around.bytecode[offset - 2] == EXTENDED_ARG else 0
                site = around.site(offset)
                if around.code.co_consts[extension | around.bytecode[offset + 1]] is self.code and len(site) == 4:
                    return [site[2], site[3] - 1]
        return None


if sys.version_info >= (3, 11):

    def positions_of(code: CodeType) -> list[tuple[int | None, ...]]:
        return list(code.co_positions())

elif sys.version_info >= (3, 10):

    def positions_of(code: CodeType) -> list[tuple[int | None, ...]]:
        return [(line, None, None, None) for start, end, line in code.co_lines() for _ in range(start, end, 2)]

else:

    def positions_of(code: CodeType) -> list[tuple[int | None, ...]]:
        positions: list[tuple[int | None, ...]] = []
        line = code.co_firstlineno
        for size, step in zip(code.co_lnotab[::2], code.co_lnotab[1::2]):
            positions += [(line, None, None, None)] * (size // 2)
            line += step - 256 if step > 127 else step
        return [*positions, (line, None, None, None)]


class Codes:
    def __init__(self, project: Project, log: Log) -> None:
        self.project = project
        self.log = log
        # Code objects compare by content, and each `Code` keeps its own alive, so ids are the right keys.
        self.by_id: dict[int, Code] = {}
        self.next_number = iter(range(sys.maxsize)).__next__

    def find(self, code: CodeType) -> Code | None:
        known = self.by_id.get(id(code))
        if known is not None:
            return known
        file = self.project.file(code.co_filename)
        return None if file is None else self.add(code, file, None)

    def add(self, code: CodeType, file: File, around: Code | None) -> Code:
        added = self.by_id.setdefault(id(code), Code(code, file, around))
        for constant in code.co_consts:
            if type(constant) is CodeType:
                self.add(constant, file, added)
        return added

    def number(self, code: Code) -> int:
        """Its owner's number in the log."""
        owner = code.owner
        if owner.number < 0:
            number = self.next_number()
            name, line = (owner.code.co_name, owner.code.co_firstlineno) if owner.is_function else ("<module>", 1)
            self.log.record("code", number, owner.file.number, name, line, owner.within(), owner.parameters)
            owner.number = number
        return owner.number
