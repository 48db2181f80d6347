import { def, type Entries, since, type, within } from "./define.ts";

/** Each base, with the classes that derive from it and add nothing. */
const HIERARCHY: Readonly<Record<string, string>> = {
  BaseException: "Exception GeneratorExit KeyboardInterrupt",
  Exception: `ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError
    NameError ReferenceError RuntimeError StopAsyncIteration SyntaxError SystemError TypeError ValueError Warning`,
  ArithmeticError: "FloatingPointError OverflowError ZeroDivisionError",
  ImportError: "ModuleNotFoundError",
  LookupError: "IndexError KeyError",
  NameError: "UnboundLocalError",
  OSError: `BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
    IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError`,
  ConnectionError: "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError",
  RuntimeError: "NotImplementedError RecursionError",
  SyntaxError: "IndentationError",
  IndentationError: "TabError",
  ValueError: "UnicodeError",
  UnicodeError: "UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError",
  Warning: `BytesWarning DeprecationWarning FutureWarning ImportWarning PendingDeprecationWarning ResourceWarning
    RuntimeWarning SyntaxWarning UnicodeWarning UserWarning`,
};

/** An initialiser that fills `args`, and names some of its positions. */
const initialiser = (members: Readonly<Record<string, number>> = {}): Entries =>
  def(
    "__init__(self, /, *args, **details)",
    "args -> self.args",
    ...Object.entries(members).map(([name, position]) => `args[${position}] -> self.${name}`),
  );

export const exceptions = within(
  "builtins",
  type(
    "BaseException",
    {},
    initialiser(),
    def("with_traceback(self, traceback, /)", "self -> result"),
    def("__str__(self) __repr__(self) -> str", "self.args ~> result"),
    since(
      11,
      def(
        "add_note(self, note, /)",
        "notes: list",
        "self.__notes__ => notes",
        "note -> notes[*]",
        "notes -> self.__notes__",
      ),
    ),
  ),
  ...Object.entries(HIERARCHY).map(([base, names]) => type(names, { bases: [base] })),
  type("SystemExit", { bases: ["BaseException"] }, initialiser({ code: 0 })),
  type("StopIteration", { bases: ["Exception"] }, initialiser({ value: 0 })),
  type("OSError", { bases: ["Exception"] }, initialiser({ errno: 0, strerror: 1, filename: 2, filename2: 4 })),
  since(10, type("EncodingWarning", { bases: ["Warning"] })),
  since(
    11,
    type(
      "BaseExceptionGroup",
      { bases: ["BaseException"] },
      initialiser({ message: 0, exceptions: 1 }),
      def("subgroup(self, condition, /) derive(self, exceptions, /)", "self -> result"),
      def("split(self, condition, /) -> tuple", "self -> result[0]", "self -> result[1]"),
    ),
    type("ExceptionGroup", { bases: ["BaseExceptionGroup", "Exception"] }),
  ),
  since(13, type("PythonFinalizationError", { bases: ["RuntimeError"] })),
);

export const exceptionAliases = {
  "builtins.IOError": "builtins.OSError",
  "builtins.EnvironmentError": "builtins.OSError",
  "os.error": "builtins.OSError",
};
