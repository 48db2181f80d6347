/** Which library ctypes and cffi load, and what becomes of a symbol that no C file has. */
import { expect, test } from "vitest";
import type { Files } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

const PICKS = {
  "one.c": "int pick(int a, int b) { return a; }\n",
  "two.c": "int pick(int c, int d) { return d; }\n",
};

const projectWith = (call: string, files: Files = {}) =>
  graphOf({
    "main.py": `import ctypes, ctypes.util, os\nHERE = os.path.dirname(__file__)\n\ndef go(x, path):\n    ${call}\n    sink(len(""))\n`,
    ...files,
  });

test.each<[string, string, Files]>([
  ["ctypes.CDLL('./libtwo.so.1')", "libtwo", {}],
  ["ctypes.CDLL(ctypes.util.find_library('two'))", "two", {}],
  ["ctypes.cdll.two", "two", {}],
  ["ctypes.WinDLL(os.path.join(HERE, 'fast.dll'))", "fast", { "CMakeLists.txt": "add_library(fast SHARED two.c)" }],
  ["ctypes.CDLL('libfast.dylib')", "libfast", { "meson.build": "shared_library('fast', 'two.c')" }],
  ["ctypes.CDLL('libfast.so')", "libfast", { Makefile: "PARTS = two.o\nlibfast.so: $(PARTS)\n\tcc -shared $^\n" }],
])("%s is made of one file", async (library, module, build) => {
  const graph = await projectWith(`${library}.pick(x, 1)`, { ...PICKS, ...build });
  expect([...graph.bindings()]).toMatchObject([
    { module, name: "pick", signature: "(c, d)", location: { file: "two.c" } },
  ]);
});

test("a library with no name has the functions of every file", async () => {
  const graph = await projectWith("ctypes.CDLL(path).pick(x, 1)", PICKS);
  expect([...graph.bindings()].map(({ module, location }) => `${module} ${location.file}`)).toEqual([
    "<library> one.c",
    "<library> two.c",
  ]);
});

test.each<[string, Files]>([
  ["ctypes.CDLL('libone.so').gone(x)", PICKS],
  ["ctypes.CDLL('libblob.so').gone(x)", { "libblob.so": "\0" }],
  ["ctypes.CDLL(os.path.join(HERE, 'blob.so')).gone(x)", {}],
  ["library = ctypes.CDLL(path); library.gone(x); library.pick(1, 2)", PICKS],
  ["import cffi; cffi.FFI().dlopen('./blob.so').gone(x)", {}],
])("%s is a boundary", async (call, files) => {
  const graph = await projectWith(call, files);
  expect([...graph.boundaries()]).toMatchObject([{ name: "gone", reason: "missing-symbol", location: { line: 5 } }]);
  expect(graph.flow({ from: "param:go.x", to: "arg:sink" }).verdict).toBe("unknown");
});

test.each([
  "ctypes.CDLL('libc.so.6').pick(x)",
  "ctypes.CDLL(None).pick(x)",
  "ctypes.windll.kernel32.pick(x)",
  "ctypes.CDLL('libssl.so').connect(x)",
])("%s is outside code", async (call) => {
  const graph = await projectWith(`keep(${call})`, PICKS);
  expect([...graph.bindings(), ...graph.boundaries()]).toEqual([]);
  expect(graph.flow({ from: "param:go.x", to: "arg:sink" }).verdict).toBe("none");
  expect(graph.flow({ from: "param:go.x", to: "arg:keep" }).verdict).toBe("found");
});

test("a computed symbol is any that fits its known part", async () => {
  const graph = await projectWith("getattr(ctypes.CDLL('ops.so'), f'op_{path}')(x)", {
    "ops.c": "void op_add(int a) {}\nvoid op_sub(int a) {}\nvoid other(int a) {}\n",
  });
  expect([...graph.bindings()].map(({ name }) => name)).toEqual(["op_add", "op_sub"]);
  expect(graph.flow({ from: "param:go.x", to: "param:op_sub.a" }).verdict).toBe("found");
});

test("C that cffi is given as text has the lines of its Python file", async () => {
  const graph = await graphOf({
    "pack/build.py":
      'import cffi\nffi = cffi.FFI()\nffi.set_source("pack._c", """\nstatic int same(int a) { return a; }\n""")\n',
    "pack/__init__.py": "from ._c import lib\nlib.same(1)\n",
  });
  expect([...graph.bindings()]).toMatchObject([
    { module: "pack._c", location: { file: "pack/build.py#3.c", line: 4 } },
  ]);
});
