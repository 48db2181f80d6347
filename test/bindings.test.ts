/** What `graph.bindings()` lists for each way in which C offers a name, and what a broken table reports. */
import { fileURLToPath } from "node:url";
import { buildDTG, type ProjectGraph } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const stub = (name: string, body = ""): string =>
  `PyObject *${name}(PyObject *self, PyObject *args) { ${body} Py_RETURN_NONE; }`;

/** A module whose table of functions is `methods`, with its first line of `declarations` on line 2. */
const moduleOf = (name: string, declarations: string, setUp = ""): string => `#include <Python.h>
${declarations}
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "${name}", NULL, -1, methods};
PyMODINIT_FUNC PyInit_${name}(void) { PyObject *module = PyModule_Create(&definition); ${setUp} return module; }
`;

const table = (rows = ""): string => `static PyMethodDef methods[] = {${rows} {NULL}};`;

const projectOf = (declarations: string, setUp = "", script = ""): Promise<ProjectGraph> =>
  graphOf({ "main.py": `import fast\n${script}`, "fast.c": moduleOf("fast", declarations, setUp) });

const listed = (graph: ProjectGraph): string[] =>
  [...graph.bindings()].map(
    ({ module, owner, name, kind, symbol }) => `${[module, owner, name].filter(Boolean).join(".")} ${kind} ${symbol}`,
  );

const listedIn = async (name: string): Promise<string[]> =>
  listed(await buildDTG({ root: fileURLToPath(new URL(`cases/ffi/bind_${name}`, import.meta.url)), jobs: 1 }));

const warnings = (graph: ProjectGraph): string[] =>
  graph.diagnostics
    .filter(({ severity }) => severity !== "info")
    .map(({ reason, location }) => `${reason} ${location.file}:${location.line}`);

describe("several builds", () => {
  test("each platform's initialiser adds to the one module", async () => {
    const build = (system: string): string =>
      moduleOf("fast", `static ${stub(`${system}_run`)}\n${table(`{"run", ${system}_run, METH_O},`)}`);
    const graph = await graphOf({ "main.py": "import fast", "unix.c": build("unix"), "win32.c": build("win32") });
    expect(listed(graph)).toEqual(["fast.run function unix_run", "fast.run function win32_run"]);
  });

  test("a name that each platform defines is that of the module's own platform", async () => {
    const build = (name: string): string => moduleOf(name, table('{"disks", disks, METH_O},'), "add_common(module);");
    const defining = (name: string): string => `#include <Python.h>\n${stub(name)}`;
    const graph = await graphOf({
      "main.py": "import _os_linux, _os_windows",
      "_os_linux.c": build("_os_linux"),
      "_os_windows.c": build("_os_windows"),
      "arch/common.c": `#include <Python.h>\n${table('{"users", users, METH_O},')}
        void add_common(PyObject *module) { PyModule_AddFunctions(module, methods); }`,
      "arch/linux/disks.c": defining("disks"),
      "arch/posix/disks.c": defining("disks"),
      "arch/windows/disks.c": defining("disks"),
      "arch/bsd/users.c": defining("users"),
      "arch/posix/users.c": defining("users"),
      "arch/windows/users.c": defining("users"),
    });
    expect([...graph.bindings()].map(({ module, location }) => `${module} ${location.file}`)).toEqual([
      "_os_linux arch/linux/disks.c",
      "_os_linux arch/posix/users.c",
      "_os_windows arch/windows/disks.c",
      "_os_windows arch/windows/users.c",
    ]);
  });

  test("the rows of every #if arm are listed", async () => {
    const rows = '\n#ifdef _WIN32\n{"one", one, METH_O},\n#else\n{"two", two, METH_O},\n#endif\n';
    const graph = await projectOf(`${stub("one")}\n${stub("two")}\n${table(rows)}`);
    expect(listed(graph)).toEqual(["fast.one function one", "fast.two function two"]);
  });

  test("a row whose macro is empty in other builds is listed", async () => {
    const macro =
      '#ifdef HAVE_POLL\n#define POLL_ROW {"poll", wait, METH_O},\n#endif\n#ifndef POLL_ROW\n#define POLL_ROW\n#endif';
    expect(listed(await projectOf(`${stub("wait")}\n${macro}\n${table("POLL_ROW")}`))).toEqual([
      "fast.poll function wait",
    ]);
  });

  test("included files and templates give each of their functions once", async () => {
    expect(await listedIn("includes")).toEqual([
      "pieces.drop function drop",
      "pieces.guarded function keep",
      "pieces.keep function keep",
      "pieces.pick_0 function pick_0",
      "pieces.pick_1 function pick_1",
    ]);
  });
});

describe("functions and types", () => {
  test("a function object is listed under the name that its module gives it, and a callback is not", async () => {
    expect(await listedIn("function_objects")).toEqual([
      "made.constantly function constantly",
      "made.drop function drop",
      "made.ignoring function ignoring",
      "made.keep function keep",
      "made.renamed function keep",
    ]);
  });

  test("a submodule has functions of its own", async () => {
    expect(await listedIn("submodules")).toEqual([
      "outer.run function drop",
      "outer.blank.run function keep",
      "outer.blank.stop function drop",
      "outer.defined.run function keep",
      "outer.defined.stop function drop",
    ]);
  });

  test("each type that a helper makes has only its own methods", async () => {
    expect((await listedIn("spec_helper")).filter((row) => !row.includes("__init__"))).toEqual([
      "helped.Left.get method get_left",
      "helped.Right.get method get_right",
      "helped.Stepwise.__getitem__ slot echo",
      "helped.Stepwise.get method get_left",
    ]);
  });

  test("slots bear Python's names, and a mapping's hides a sequence's", async () => {
    expect((await listedIn("slots")).filter((row) => /__(?:r?sub|get\w+)__/.test(row))).toEqual([
      "ops.Pair.__getattribute__ slot pair_getattro",
      "ops.Pair.__getitem__ slot pair_subscript",
      "ops.Pair.__rsub__ slot right_operand",
      "ops.Pair.__sub__ slot right_operand",
    ]);
  });
});

describe("signatures", () => {
  const PARSE = "int a; char *b; ";
  const HELPER =
    "static int parse(PyObject *args, const char *format) { int a; return PyArg_ParseTuple(args, format, &a); }";
  const CLINIC = String.raw`PyDoc_STRVAR(doc, "run($module, /, a, lo=(0, 1),\n   *, key=None)\n--\n\nRuns.");`;

  test.each([
    ["()", "METH_NOARGS", ""],
    ["(object)", "METH_O", `${PARSE} PyArg_ParseTuple(args, "is", &a, &b);`],
    ["(*args)", "METH_VARARGS", ""],
    ["(*args, **kwargs)", "METH_FASTCALL | METH_KEYWORDS", ""],
    ["(int) or (str)", "1", `${PARSE} if (!PyArg_ParseTuple(args, "i", &a)) PyArg_ParseTuple(args, "s", &b);`],
    ["(int)", "1", `${PARSE} PyArg_ParseTuple(args, "i", &a); PyArg_ParseTuple(inner(args), "s", &b);`],
    ["(bool)", "METH_VARARGS", 'parse(other(), "i"); parse(args, "p");'],
    ["(object, object = …)", "METH_VARARGS", 'PyObject *a, *b; PyArg_UnpackTuple(args, "run", 1, 2, &a, &b);'],
    ["(a: object, lo: object = …, *, key: object = …)", "METH_FASTCALL | METH_KEYWORDS, doc", ""],
  ])("%s for %s", async (signature, flags, body) => {
    const graph = await projectOf([HELPER, CLINIC, stub("run", body), table(`{"run", run, ${flags}},`)].join("\n"));
    expect([...graph.bindings()]).toMatchObject([{ signature }]);
  });
});

describe("bad input", () => {
  const typeWith = (members: string): string =>
    `static PyTypeObject Type = {PyVarObject_HEAD_INIT(NULL, 0) ${members}};\n${table()}`;
  const ADD = "PyModule_AddType(module, &Type);";

  test("a table with no last row is reported, and its functions are bound", async () => {
    const graph = await projectOf(`${stub("run")}\nstatic PyMethodDef methods[] = {{"run", run, METH_O}};`);
    expect(warnings(graph)).toEqual(["unterminated-table fast.c:3"]);
    expect(listed(graph)).toEqual(["fast.run function run"]);
  });

  test.each(['methods[2] = {{"run", run, METH_O}}', 'methods[] = {{"run", run, METH_O}, {}}'])(
    "%s is ended",
    async (declarator) => {
      expect(warnings(await projectOf(`${stub("run")}\nstatic PyMethodDef ${declarator};`))).toEqual([]);
    },
  );

  test("a type with no name is reported", async () => {
    const graph = await projectOf(typeWith(".tp_basicsize = 16"), ADD);
    expect(warnings(graph)).toEqual(["unnamed-type fast.c:2"]);
  });

  test("a slot or a getter that names a missing function is reported, and its use is a gap", async () => {
    const getsets = 'static PyGetSetDef getsets[] = {{"size", lost_getter}, {NULL}};';
    const type = typeWith('"fast.Type", .tp_call = lost_call, .tp_getset = getsets');
    const graph = await projectOf(
      `${getsets}\n${type}`,
      ADD,
      "def go(value):\n    fast.Type()(value)\n    keep(other())",
    );
    expect(warnings(graph).sort()).toEqual(["missing-function fast.c:2", "missing-function fast.c:3"]);
    expect(graph.flow({ from: "param:go.value", to: "arg:keep" }).verdict).toBe("unknown");
  });

  test("a slot that is borrowed from a built-in type is no error", async () => {
    const graph = await projectOf(typeWith('"fast.Type"'), `Type.tp_new = PyBaseObject_Type.tp_new; ${ADD}`);
    expect(warnings(graph)).toEqual([]);
  });

  test("a type that is its own base is still bound", async () => {
    const graph = await projectOf(
      `${stub("call")}\n${typeWith('"fast.Type", .tp_call = call, .tp_base = &Type')}`,
      ADD,
    );
    expect(listed(graph)).toEqual(["fast.Type.__call__ slot call"]);
  });
});
