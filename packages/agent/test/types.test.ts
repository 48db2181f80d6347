import { beforeEach, describe, expect, test } from "vitest";
import { asking } from "./support.ts";

const FILES = {
  "shapes.py": `import cells
class Shape:
    sides: int = 0
    def __init__(self, name: str):
        self.name = name
    def area(self): return 0
class Square(Shape):
    def area(self): return 1
    def grow(self, other):
        self.size = 2
        other.colour = "red"
class Round:
    def area(self): return 3
class Tile(Square): pass
class Disc(Round, Shape): pass
class Field:
    def area(self): return 4
class Counter(cells.Cell):
    def get(self): return 5
def _measure(shape):
    return shape.area()
def main(flag):
    tile = Tile("t")
    _measure(Shape("s") if flag else tile)
    count = 1
    count = "one"
    cell = cells.Cell() if flag else Counter()
    cell.put(tile)
    return cell.get()
`,
  "cells.pyi": "class Cell:\n    def get(self) -> object: ...\n",
  "report.py": `class Report:
    def __init__(self):
        self.rows = []
        self.host = self.port = self.made = None
    def add(self, row):
        self.rows.append(self.clean(row))
    def total(self):
        return (lambda: len(self.rows))()
    def show(self):
        return self.total()
    def connect(self, other):
        return self.clean(self.host), self.port, other.rows
    def clean(self, text):
        return text.strip()
class Logged:
    def a(self): self.log(self.x)
    def b(self): self.x = 1
    def c(self): self.log(self.y)
    def d(self): self.y = 1
    def log(self, text): self.lines.append(text)
`,
  "cells.c": `#include <Python.h>
#include <structmember.h>
typedef struct { PyObject_HEAD PyObject *held; int hits; } Cell;
static PyObject *cell_get(Cell *self, PyObject *unused) { return Py_NewRef(self->held); }
static PyObject *cell_put(Cell *self, PyObject *value) { self->held = value; Py_RETURN_NONE; }
static PyObject *cell_hit(Cell *self, PyObject *unused) { self->hits++; Py_RETURN_NONE; }
static PyMethodDef methods[] = {
  {"get", (PyCFunction)cell_get, METH_NOARGS}, {"put", (PyCFunction)cell_put, METH_O},
  {"hit", (PyCFunction)cell_hit, METH_NOARGS}, {NULL}};
static PyMemberDef members[] = {{"count", T_INT, offsetof(Cell, hits)}, {NULL}};
static PyTypeObject CellType = {PyVarObject_HEAD_INIT(NULL, 0).tp_name = "cells.Cell", .tp_basicsize = sizeof(Cell),
  .tp_new = PyType_GenericNew, .tp_methods = methods, .tp_members = members};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "cells", NULL, -1, NULL};
PyMODINIT_FUNC PyInit_cells(void) {
  PyObject *module = PyModule_Create(&definition);
  PyModule_AddType(module, &CellType);
  return module;
}
`,
  "io.c": `struct stream {
  int (*read)(struct stream *);
  int (*shut)(struct stream *);
};
struct file { struct stream base; int handle; };
struct pair { struct stream first; int other; };
static int read_file(struct stream *s) { return ((struct file *)s)->handle; }
static int read_null(struct stream *s) { return 0; }
static int shut_any(struct stream *s) { return 1; }
int use(void) {
  struct stream a = {read_file, shut_any}, b = {read_null, shut_any};
  int size = a.read(&a);
  return size + b.read(&b) + b.shut(&b);
}
struct job { int id, tries; char *text; int length; };
void job_init(struct job *j) { j->id = j->tries = j->length = 0; j->text = 0; }
int retry(struct job *j) { return j->id + j->tries++; }
int *tries_of(struct job *j) { return &j->tries; }
char last(struct job *j) { return j->text[j->length]; }
`,
};

let ask: Awaited<ReturnType<typeof asking>>;
beforeEach(async () => {
  ask = await asking(FILES);
});

/** Each item's text, with one of its details. */
const found = async (name: string, args: object, detail: string): Promise<string[]> =>
  (await ask(name, args)).items.map((item) => [item.text, item[detail]].join(" ").trim());

describe("class-hierarchy", () => {
  const relatives = (name: string) => found("class-hierarchy", { class: name }, "relation");

  test("has bases and subclasses, but no siblings", async () => {
    expect(await relatives("Square")).toEqual(["shapes.Shape base", "shapes.Tile subclass"]);
    expect(await relatives("Shape")).toEqual([
      "shapes.Square subclass",
      "shapes.Disc subclass",
      "shapes.Tile descendant",
    ]);
    expect(await relatives("cells.Cell")).toEqual(["shapes.Counter subclass"]);
  });

  test("a struct extends its first member only if pointers are converted", async () => {
    expect(await relatives("stream")).toEqual(["file subclass"]);
  });
});

describe("overrides", () => {
  const related = (method: string) => found("overrides", { method }, "relation");

  test("counts a mixin, but no unrelated method of the name", async () => {
    expect(await related("Shape.area")).toEqual([
      "shapes.Square.area overrides it",
      "shapes.Round.area overrides it as a mixin",
    ]);
    expect(await related("Tile.area")).toEqual(["shapes.Square.area inherited", "shapes.Shape.area overridden"]);
  });

  test("crosses the bridge both ways, and fills a struct's member", async () => {
    expect(await found("overrides", { method: "Counter.get" }, "c")).toEqual(["cells.Cell.get cell_get"]);
    expect(await related("cell_get")).toEqual(["shapes.Counter.get overrides it"]);
    expect(await related("stream.read")).toEqual(["read_file fills it", "read_null fills it"]);
  });

  test("says how to name a method", async () => {
    await expect(related("Shape.aera")).rejects.toThrow("near matches: area");
    await expect(related("retry")).rejects.toThrow("retry is no method");
  });
});

test("dispatch-candidates tells what is seen from what only the types allow", async () => {
  const candidates = (call: string) => found("dispatch-candidates", { call }, "seen");
  expect(await candidates("shapes.py:21")).toEqual([
    "shapes.Shape.area true",
    "shapes.Square.area true",
    "shapes.Round.area false",
  ]);
  expect(await candidates("io.c:12")).toEqual(["read_file true", "read_null false"]);
  expect(await found("dispatch-candidates", { call: "shapes.py:29" }, "crossing")).toEqual([
    "cell_get python→c",
    "shapes.Counter.get",
  ]);
});

test("type-of gives each state its own type, and admits to none", async () => {
  const types = (value: string) => found("type-of", { value }, "type");
  expect(await types("main.count")).toEqual(["main.count int", "main.count str"]);
  expect(await types("param:_measure.shape")).toEqual(["_measure.shape shapes.Shape | shapes.Tile"]);
  expect(await types("use.size")).toEqual(["use.size int"]);
  expect((await ask("type-of", { value: "param:cell_put.value" })).items).toMatchObject([
    { type: "PyObject *", inPython: ["shapes.Tile"] },
  ]);
  expect(await ask("type-of", { value: "param:main.flag" })).toMatchObject({
    items: [{ type: "unknown" }],
    gaps: [{ reason: "unknown-type" }],
  });
});

test("fields-of has inherited fields, but not those set on another object", async () => {
  expect((await ask("fields-of", { class: "Square" })).items).toEqual([
    { at: "shapes.py:10", text: "size: int", writtenBy: ["grow"] },
    { at: "shapes.py:3", text: "sides: int", from: "shapes.Shape" },
    { at: "shapes.py:5", text: "name: str", writtenBy: ["__init__"], from: "shapes.Shape" },
  ]);
  expect(
    (await ask("fields-of", { class: "file" })).items.map(({ at, text }) => `${at} ${text.split(":")[0]}`),
  ).toEqual(["io.c:5 base", "io.c:5 handle", "io.c:2 read", "io.c:3 shut"]);
  expect(await found("fields-of", { class: "Counter" }, "from")).toEqual(["count cells.Cell"]);
});

describe("class-cohesion", () => {
  const groups = async (args: object) =>
    (await ask("class-cohesion", args)).items.map(({ fields = [], methods = [] }) => `${fields} / ${methods}`);

  test("calls and closures join; a constructor, a stateless helper and another object's field do not", async () => {
    expect(await groups({ class: "Report" })).toEqual([
      "rows / add,total,show",
      "host,port / connect",
      " / clean",
      "made / ",
      " / __init__",
    ]);
  });

  test("names what alone holds a class together", async () => {
    expect((await ask("class-cohesion", { class: "Logged" })).summary).toContain("only log holds it together");
    expect(await groups({ class: "Logged", ignore: "log" })).toEqual(["x / a,b", "y / c,d", "lines / "]);
    await expect(groups({ class: "Logged", ignore: "lag" })).rejects.toThrow("near matches: log");
  });

  test("of a struct or an extension type goes by the functions that use the members", async () => {
    expect(await groups({ class: "job" })).toEqual(["id,tries / retry,tries_of", "text,length / last", " / job_init"]);
    expect(await groups({ class: "cells.Cell" })).toEqual(["held / cell_get,cell_put", "hits / cell_hit"]);
  });
});
