/** What a graph of both languages holds beyond flows. */
import { fileURLToPath } from "node:url";
import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const extension = (body: string, rows = '{"run", run, METH_VARARGS},'): string => `#include <Python.h>
static PyObject *run(PyObject *module, PyObject *args) {
  ${body}
  Py_RETURN_NONE;
}
static PyMethodDef methods[] = {${rows} {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit__fast(void) { return PyModule_Create(&definition); }
`;

const projectWith = (source: string, call = "run(first, second)") =>
  graphOf({
    "pack/__init__.py": `from . import _fast\n\ndef go(first, second):\n    return _fast.${call}\n`,
    "src/fast.c": source,
  });

const PARSES_TWO = 'int size; const char *text; PyArg_ParseTuple(args, "i|s", &size, &text); keep(size);';

test("a function is bound under its import name, with the signature of its format", async () => {
  const graph = await projectWith(extension(PARSES_TWO));
  expect([...graph.bindings()]).toMatchObject([
    { module: "pack._fast", owner: null, name: "run", kind: "function", symbol: "run", signature: "(int, str = …)" },
  ]);
});

test("a path crosses on the ffi plane, and the variable knows its format unit", async () => {
  const graph = await projectWith(extension(PARSES_TWO));
  const [path] = graph.flow({ from: "param:go.first", to: "arg:keep" }).paths;
  expect(path.filter(({ plane }) => plane === "ffi").map(({ label }) => label)).toEqual(["run"]);
  expect(graph.flow({ from: "param:go.second", to: "arg:keep" }).verdict).toBe("none");
  expect(graph.select("run.size").flatMap(({ constraints }) => constraints)).toContain("format unit i");
  expect([...graph.edges({ planes: ["ffi"] })].map(({ op }) => op).sort()).toEqual(["pass", "return"]);
});

test("a type's members, accessors, methods and slots are listed", async () => {
  const graph = await buildDTG({ root: fileURLToPath(new URL("cases/ffi/static_type", import.meta.url)) });
  expect([...graph.bindings()].map(({ owner, name, kind, symbol }) => `${owner}.${name} ${kind} ${symbol}`)).toEqual([
    "Cell.__del__ slot cell_dealloc",
    "Cell.__init__ slot cell_init",
    "Cell.back member tail",
    "Cell.front member head",
    "Cell.read method cell_read",
    "Cell.reverse getter get_tail",
    "Cell.reverse setter set_tail",
  ]);
});

test("a format that disagrees with its arguments is reported, and its flows are guessed", async () => {
  const graph = await projectWith(extension('int size; PyArg_ParseTuple(args, "ii", &size); keep(size);'));
  expect(graph.diagnostics).toMatchObject([{ reason: "format-mismatch", location: { file: "src/fast.c", line: 3 } }]);
  const question = { from: "param:go.second", to: "arg:keep" };
  expect(graph.flow(question).verdict).toBe("found");
  expect(graph.flow({ ...question, minConfidence: "inferred" }).verdict).toBe("none");
});

test("a row that names a missing function is reported, and a call of it is a gap", async () => {
  const graph = await projectWith(extension("keep(args);", '{"lost", lost, METH_VARARGS},'), "lost(first)");
  expect(graph.diagnostics[0]).toMatchObject({ reason: "missing-function", location: { file: "src/fast.c", line: 6 } });
  expect(graph.flow({ from: "param:go.first", to: "arg:keep" }).verdict).toBe("unknown");
});

const BOX = `#include <Python.h>
#include <structmember.h>
typedef struct { PyObject_HEAD PyObject *held; } Box;
static PyObject *stow(Box *self, PyObject *args) {
  int first, second; PyArg_ParseTuple(args, "ii", &first, &second); keep(first);
  Py_RETURN_NONE;
}
static PyObject *update(Box *self, PyObject *value) { absorb(value); Py_RETURN_NONE; }
static PyObject *peek(Box *self, void *closure) { look(self); Py_RETURN_NONE; }
static PyMethodDef methods[] = {{"stow", stow, METH_VARARGS}, {"update", update, METH_O}, {NULL}};
static PyGetSetDef getsets[] = {{"peek", peek}, {NULL}};
static PyTypeObject BoxType = {PyVarObject_HEAD_INIT(NULL, 0) "_fast.Box", .tp_methods = methods, .tp_getset = getsets};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, NULL};
PyMODINIT_FUNC PyInit__fast(void) { return PyModule_Create(&definition); }
`;

test.each([
  ["box.stow(x, 0)", "keep", "found"],
  ["box.stow(0, x)", "keep", "none"],
  ["x.peek", "look", "found"],
  // Most receivers with such a method are dicts, so it is doubted and not followed.
  ["box.update(x)", "absorb", "unknown"],
  ["box.update(x)", "keep", "none"],
])("on a receiver of unknown type, %s reaches %s: %s", async (code, sink, verdict) => {
  const graph = await graphOf({ "main.py": `def go(box, x):\n    return ${code}\n`, "fast.c": BOX });
  const question = { from: "param:go.x", to: `arg:${sink}` };
  expect(graph.flow(question).verdict).toBe(verdict);
  expect(graph.flow({ ...question, minConfidence: "inferred" }).verdict).not.toBe("found");
});

test("C's call of a value that may be too many methods is a gap", async () => {
  const names = Array.from({ length: 80 }, (_, index) => `Writer${index}`);
  const graph = await graphOf({
    "pack/__init__.py": `from . import _fast
${names.map((name) => `class ${name}:\n    def write(self, data): sink_${name}(data)\n`).join("")}
def go(x, index):
    _fast.run([${names.map((name) => `${name}()`)}][index], x)
`,
    "src/fast.c": extension(`PyObject *write = PyObject_GetAttrString(PyTuple_GET_ITEM(args, 0), "write");
  PyObject_CallOneArg(write, PyTuple_GET_ITEM(args, 1));`),
  });
  expect(graph.flow({ from: "param:go.x", to: "arg:sink_Writer79" }).verdict).toMatch(/found|unknown/);
});

test("the datetime API's table makes a value of its arguments, and changes none", async () => {
  const graph = await projectWith(
    extension(`int year; PyObject *zone; PyArg_ParseTuple(args, "iO", &year, &zone);
  keep(PyDateTimeAPI->DateTime_FromDateAndTime(year, 1, 1, 0, 0, 0, 0, zone, PyDateTimeAPI->DateTimeType));
  look(zone);`),
  );
  expect(graph.flow({ from: "param:go.first", to: "arg:keep", minConfidence: "inferred" }).verdict).toBe("found");
  expect(graph.flow({ from: "param:go.first", to: "arg:look" }).verdict).toBe("none");
});

test.each<[string, Record<string, string>]>([
  [
    "included for its helpers and also built alone",
    {
      "lib/codec.c":
        "static int helper(void) { return 0; }\n#ifndef HELPERS_ONLY\nvoid CODEC(int n) { keep(n); }\n#endif\n",
      "lib/deep.c": '#define HELPERS_ONLY\n#include "codec.c"\nint deep(void) { return helper(); }\n',
    },
  ],
  [
    "that an optional prefix renames",
    { "lib/codec.c": "#ifdef PREFIX\n#define CODEC JOIN(PREFIX, CODEC)\n#endif\nvoid CODEC(int n) { keep(n); }\n" },
  ],
])("a call reaches a vendored function %s", async (_, files) => {
  const graph = await graphOf({
    "pack/__init__.py": "from . import _fast\n\ndef go(first):\n    _fast.run(first)\n",
    "src/fast.c": extension('int size; PyArg_ParseTuple(args, "i", &size); CODEC(size);'),
    ...files,
  });
  expect(graph.flow({ from: "param:go.first", to: "arg:keep" }).verdict).toBe("found");
});

test("a cffi module gets its outer package from the import", async () => {
  const graph = await graphOf({
    "pack/__init__.py": "from ._native import lib\n\ndef go(first):\n    lib.scale(first)\n",
    "pack/build.py": 'from cffi import FFI\nFFI().set_source("_native", "#include <scale.h>")\n',
    "vendor/scale.c": "void scale(int n) { keep(n); }\n",
  });
  expect([...graph.bindings()]).toMatchObject([{ module: "pack._native", name: "scale" }]);
  expect(graph.flow({ from: "param:go.first", to: "arg:keep" }).verdict).toBe("found");
});

test("a row that a shared loop adds names each platform's own function", async () => {
  const definition = "#include <Python.h>\nPyObject *speed(PyObject *module, PyObject *args) { Py_RETURN_NONE; }\n";
  const initialiser = (name: string): string => `#include <Python.h>
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "${name}", NULL, -1, NULL};
PyMODINIT_FUNC PyInit_${name}(void) { return add_shared(PyModule_Create(&definition)); }
`;
  const graph = await graphOf({
    "main.py": "import on_linux, on_osx\n",
    "on_linux.c": initialiser("on_linux"),
    "on_osx.c": initialiser("on_osx"),
    "linux/net.c": definition,
    "posix/net.c": definition,
    "posix/shared.c": `#include <Python.h>
PyObject *speed(PyObject *, PyObject *);
static PyMethodDef rows[] = {{"speed", speed, METH_VARARGS}, {"pace", speed, METH_VARARGS}, {NULL}};
PyObject *add_shared(PyObject *module) {
  for (int i = 0; rows[i].ml_name; i++) PyModule_AddObject(module, rows[i].ml_name, PyCFunction_NewEx(&rows[i], NULL, module));
  return module;
}
`,
  });
  const rows = [...graph.bindings()].filter(({ name }) => name === "speed");
  expect(rows.map(({ module, location }) => `${module} ${location.file}`)).toEqual([
    "on_linux linux/net.c",
    "on_osx posix/net.c",
  ]);
});

test("__init__ runs on an instance that __new__ gives merged with others of its base", async () => {
  const names = Array.from({ length: 80 }, (_, index) => `Kind${index}`);
  const graph = await graphOf({
    "main.py": `class Base:
    def __new__(cls, *args):
        return POOL[len(args)]
${names.map((name) => `class ${name}(Base):\n    def __init__(self, value): sink_${name}(value)\n`).join("")}
POOL = [${names.map((name) => `object.__new__(${name})`)}]
def go(x):
    Kind79(x)
`,
  });
  expect(graph.flow({ from: "param:go.x", to: "arg:sink_Kind79" }).verdict).toBe("found");
});

test("a list keeps its Python type when C has met it first", async () => {
  const graph = await graphOf({
    "a.c": extension('PyObject *items; PyArg_ParseTuple(args, "O", &items); keep(items);'),
    "z.py": "import _fast\nitems = [1]\n_fast.run(items)\n",
  });
  expect(graph.select("z.items")[0].type).toBe("list");
});
