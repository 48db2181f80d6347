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
