/** Raising. What needs the exception that is under way, or a new class, is in ../exceptions.ts. */
import { api, inert } from "./notation.ts";
import { FORMAT, formatted } from "./text.ts";

const raising = [
  ...api("PyErr_SetString", "kind, text", "message: str", "text ~> message", "@throw(kind(message))"),
  ...api(
    "PyErr_Format{,V} _PyErr_FormatFromCause",
    `kind, ${FORMAT}`,
    "message: str",
    ...formatted("message"),
    "@throw(kind(message))",
  ),
  ...api("PyErr_SetNone", "kind", "@throw(kind)"),
  ...api("PyErr_SetRaisedException _PyErr_ChainExceptions1", "exception", "@throw(exception)"),
  ...api(
    "_PyErr_SetKeyError",
    "key",
    "error: KeyError",
    "arguments: tuple",
    "key -> arguments[0]",
    "arguments -> error.args",
    "@throw(error)",
  ),
  ...api(
    "PyErr_SetImportError",
    "message, module, path",
    "error: ImportError",
    "arguments: tuple",
    "message -> arguments[0]",
    "arguments -> error.args",
    "module -> error.name",
    "path -> error.path",
    "@throw(error)",
  ),
];

/** The arguments of an `OSError` are its number, its text, a file, a code of Windows, and a second file. */
const system = (kind: string): string[] => [
  "number: int",
  "text: str",
  `@throw(${kind}(number, text, file, number, other)) if other`,
  `@throw(${kind}(number, text, file)) if not other`,
];
const FILES = "{,WithFilename,WithFilenameObject,WithFilenameObjects}";

const fromSystem = [
  ...api(`PyErr_SetFromErrno${FILES}`, "kind, file, other", ...system("kind")),
  ...api(`PyErr_SetExcFromWindowsErr${FILES}`, "kind, code, file, other", "code ~> number", ...system("kind")),
  ...api(
    "PyErr_SetFromWindowsErr{,WithFilename}",
    "code, file, other",
    '@getattr(@import("builtins"), "OSError") -> type',
    "code ~> number",
    ...system("type"),
  ),
];

const parts = Object.entries({
  Cause: "__cause__",
  Context: "__context__",
  Traceback: "__traceback__",
  Args: "args",
}).flatMap(([part, member]) => [
  ...api(`PyException_Get${part}`, "exception", `exception.${member} -> result`),
  ...api(`PyException_Set${part}`, "exception, value", `value -> exception.${member}`),
]);

const quiet = inert(
  `PyErr_{Clear,Occurred,NoMemory,BadArgument,BadInternalCall,ExceptionMatches,GivenExceptionMatches,CheckSignals,SetInterrupt}
  PyErr_{NormalizeException,Print,PrintEx,Display,DisplayException,WriteUnraisable,FormatUnraisable,SetExcInfo,SetHandledException}
  PyErr_{Warn,WarnEx,WarnFormat,WarnExplicit,WarnExplicitObject,ResourceWarning} Py_FatalError
  _PyTraceback_Add PyTraceBack_{Here,Print} PyErr_SyntaxLocation{,Ex,Object}
  _PyArg_{BadArgument,CheckPositional,NoKeywords,NoKwnames,NoPositional} PyArg_ValidateKeywordArguments`,
);

export const errors = [...raising, ...fromSystem, ...parts, ...quiet];
