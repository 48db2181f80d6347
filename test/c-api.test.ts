/** What the C API's formats leave in a graph beyond flows. */
import { expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const graphWith = (body: string) =>
  graphOf({
    "main.py": "import fast\n\ndef go(first, second):\n    return fast.run(first, second)\n",
    "fast.c": `#include <Python.h>
struct options { int width; int height; };
static PyObject *run(PyObject *module, PyObject *args) {
  ${body}
}
static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&definition); }
`,
  });

test("a unit constrains a buffer, a converter's variable, and the struct whose member it fills", async () => {
  const graph = await graphWith(`Py_buffer view; PyObject *path; struct options chosen;
    PyArg_ParseTuple(args, "w*O&n", &view, PyUnicode_FSConverter, &path, &chosen.width);
    return Py_BuildValue("OOi", view.obj, path, chosen.width);`);
  const constraintsOf = (name: string) => graph.select(`run.${name}`).flatMap(({ constraints }) => constraints);
  expect(constraintsOf("view")).toContain("format unit w*");
  expect(constraintsOf("path")).toContain("format unit O&");
  expect(constraintsOf("chosen")).toContain("width: format unit n");
});

test("a variable's shorter format may leave C arguments over, but its longer one may not lack any", async () => {
  const choosing = (longer: string) =>
    graphWith(`int a, b; const char *format = PyTuple_GET_SIZE(args) > 1 ? "${longer}" : "i";
      PyArg_ParseTuple(args, format, &a, &b);
      return PyLong_FromLong(a);`);
  expect((await choosing("ii")).diagnostics).toEqual([]);
  expect((await choosing("iii")).diagnostics).toMatchObject([{ reason: "format-mismatch" }]);
});

test.each(["sef", "i[i]", "iU#"])(
  "the format %s, which has a unit that no parser knows, is reported",
  async (format) => {
    const graph = await graphWith(
      `int a, b, c; PyArg_ParseTuple(args, "${format}", &a, &b, &c); return PyLong_FromLong(a);`,
    );
    expect(graph.diagnostics).toMatchObject([
      { reason: "format-mismatch", message: expect.stringContaining("unknown unit") },
    ]);
    expect(graph.flow({ from: "param:go.first", to: "ret:run" }).verdict).toBe("found");
  },
);

test("a format for building that lacks an argument is reported, and all that it is given reaches the result", async () => {
  const graph = await graphWith('return Py_BuildValue("Os#", PyTuple_GET_ITEM(args, 0), "text");');
  expect(graph.diagnostics).toMatchObject([{ reason: "format-mismatch", location: { file: "fast.c", line: 4 } }]);
  const question = { from: "param:go.first", to: "ret:run" };
  expect(graph.flow(question).verdict).toBe("found");
  expect(graph.flow({ ...question, minConfidence: "inferred" }).verdict).not.toBe("found");
});

test("a model goes before the project's own fallback", async () => {
  const graph = await graphOf({
    "fast.c": `#include <Python.h>
static inline int PyDict_GetItemStringRef(PyObject *d, const char *key, PyObject **out) { *out = look(d); return 1; }
void read_cold(PyObject *value) {
  PyObject *found, *table = Py_BuildValue("{sO}", "hot", value);
  PyDict_GetItemStringRef(table, "cold", &found);
  keep(found);
  PyDict_GetItemStringRef(table, "hot", &found);
  show(found);
}`,
    "main.py": "",
  });
  expect(graph.flow({ from: "param:read_cold.value", to: "arg:keep" }).verdict).toBe("none");
  expect(graph.flow({ from: "param:read_cold.value", to: "arg:show" }).verdict).toBe("found");
});
