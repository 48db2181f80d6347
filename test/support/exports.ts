import { Writable } from "node:stream";
import { type BuildOptions, buildDTG, type Graph, writeJson } from "@dtg/sdk";

/** All that a graph says, as text: its export, then what that leaves out. */
export async function exportOf(graph: Graph): Promise<string> {
  const chunks: Buffer[] = [];
  const sink = new Writable({
    write(chunk, _, done) {
      chunks.push(Buffer.from(chunk));
      done();
    },
  });
  await writeJson(graph, sink);
  const rest = [graph.files, graph.diagnostics, [...graph.calls()], [...graph.bindings()], [...graph.boundaries()]];
  return Buffer.concat(chunks).toString() + JSON.stringify(rest);
}

export async function cleanExport(options: BuildOptions): Promise<string> {
  const graph = await buildDTG({ ...options, cache: false });
  return exportOf(graph).finally(() => graph.close());
}

/** A project in both languages, with a header, an included file that is no source, and a crossing. */
export const MIXED = {
  "pack/__init__.py": "from .shop import *\n",
  "pack/shop.py": `"""Orders."""
from . import _fast

__all__ = ["total"]

class Basket:
    """Holds items."""
    def __init__(self, items):
        self.items = items

def total(basket: Basket, rate):
    """Adds up."""
    if rate > 0:
        return _fast.scale(len(basket.items), rate)
    return eval(rate)
`,
  "main.py": "import pack\n\ndef run(items, rate):\n    print(pack.total(pack.shop.Basket(items), rate))\n",
  "native/scale.h": `#include "factor.inc"
struct pair { int left; int right; };
static inline int times(struct pair *p) { return p->left * p->right * FACTOR; }
`,
  "native/factor.inc": "#define FACTOR factor()\nstatic int factor(void) { return 2; }\n",
  "native/fast.c": `#include <Python.h>
#include "scale.h"

static PyObject *scale(PyObject *module, PyObject *args) {
    struct pair p;
    if (!PyArg_ParseTuple(args, "ii", &p.left, &p.right)) return NULL;
    return PyLong_FromLong(times(&p));
}

static PyMethodDef methods[] = {{"scale", scale, METH_VARARGS}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit__fast(void) { return PyModule_Create(&definition); }
`,
};
