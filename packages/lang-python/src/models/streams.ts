/** A stream is a collection of what was written to it, which is also what iterating over it gives. */
import { def, each, inertMethods, internal, pure, type, within } from "./define.ts";

/** A path flows to the content that it looks up, as a key does. The mode decides between text and bytes. */
export const opened = (path: string): string[] => [
  "text: str",
  "data: bytes",
  `${path} ~> text`,
  `${path} ~> data`,
  "text -> result[*]",
  "data -> result[*]",
  `${path} -> result.name`,
];

const READS = each("read read1 peek", "self, size, /");

/** A raw stream of the project's gives its data by filling a buffer. */
const filledBy = (raw: string, into: string): string[] => [
  "chunk: bytearray",
  `@dunder(${raw}, "readinto", chunk)`,
  `chunk ~> ${into}`,
];

/** A stream whose content is all of one type, and which may start with some. */
const inMemory = (name: string, base: string, content: string, params: string, initial: string) =>
  type(
    name,
    { bases: [base] },
    def(`__init__(self, ${params})`, `content: ${content}`, `${initial} ~> content`, "content -> self[*]"),
    def(`getvalue(self) read(self, size, /) readline(self, size, /) -> ${content}`, "self[*] ~> result"),
  );

/** A layer over another stream reads what that one holds, and writes through to it. */
const layer = (names: string, base: string, inner: string, ...reads: string[]) =>
  type(
    names,
    { bases: [base] },
    def(
      `__init__(self, ${inner}, *args, **options)`,
      `${inner} -> self.${inner}`,
      `@method(${inner}, "read") ~> self[*]`,
      ...reads,
    ),
    def(
      "write(self, data, /) -> int",
      "data ~> self[*]",
      "data ~> written",
      `@method(self.${inner}, "write", written)`,
    ),
    def("close(self)", `@dunder(self.${inner}, "flush")`, `@dunder(self.${inner}, "close")`),
    def("detach(self)", `self.${inner} -> result`),
  );

const LINES = ["self[*] -> result[*]", '@dunder(self, "readline") -> result[*]'];

const io = within(
  "io",
  type(
    "IOBase",
    { shape: "collection" },
    inertMethods("__init__ flush truncate"),
    // These are written in terms of others, which a subclass may define.
    def("close(self)", '@dunder(self, "flush")'),
    def("__exit__(self, *details)", '@dunder(self, "close")'),
    def("readline(self, size, /)", "self[*] -> result", '@dunder(self, "read", 1) -> result'),
    def(`${each("isatty readable seekable writable", "self")} -> bool`),
    def("fileno(self) tell(self) seek(self, offset, whence, /) -> int"),
    def("readlines(self, hint, /) -> list", ...LINES),
    def("__iter__(self) -> iterator", ...LINES),
    def("writelines(self, lines, /)", "@each(lines) ~> self[*]"),
    // Every stream has those of these that make sense for it, but no one class declares them all.
    internal(
      def(READS, "self[*] -> result"),
      def("readinto(self, buffer, /) -> int", "self[*] ~> buffer[*]"),
      def("write(self, data, /) -> int", "data ~> self[*]", "data#itself ~> result"),
    ),
  ),
  type(
    "RawIOBase",
    { bases: ["io.IOBase"] },
    def("read(self, size, /) readall(self) -> bytes", "self[*] ~> result", ...filledBy("self", "result")),
  ),
  type("BufferedIOBase TextIOBase", { bases: ["io.IOBase"] }),
  inMemory("StringIO", "io.TextIOBase", "str", "initial_value, newline", "initial_value"),
  inMemory("BytesIO", "io.BufferedIOBase", "bytes", "initial_bytes", "initial_bytes"),
  within("BytesIO", pure("bytes", "getbuffer(self)")),
  type(
    "FileIO",
    { bases: ["io.RawIOBase"] },
    def(
      "__init__(self, file, mode, closefd, opener)",
      "data: bytes",
      "file ~> data",
      "data -> self[*]",
      "file -> self.name",
    ),
  ),
  layer("TextIOWrapper", "io.TextIOBase", "buffer", '@dunder(buffer, "read1", 1) ~> self[*]'),
  layer("BufferedReader BufferedRandom", "io.BufferedIOBase", "raw", ...filledBy("raw", "self[*]")),
  layer("BufferedWriter", "io.BufferedIOBase", "raw"),
  type("UnsupportedOperation", { bases: ["OSError", "ValueError"] }),
);

export const streams = [
  ...io,
  ...within(
    "builtins",
    def("open(file, mode, buffering, encoding, errors, newline, closefd, opener) -> io.IOBase", ...opened("file")),
  ),
];

export const streamAliases = { "io.open": "builtins.open" };
