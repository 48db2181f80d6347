/** Small faulty programs, and an editor that stands in for a model. */
import type { ProjectGraph } from "@dtg/sdk";
import { appWithTests } from "../../../../test/support/overlays.ts";
import { type ExploreOptions, explore } from "../../src/control/explore.ts";
import type { FaultSubgraph, Outcome } from "../../src/control/handover.ts";
import type { Suspect } from "../../src/locate/suspect.ts";

/** `rate` gives the wrong discount. */
export const SHOP = appWithTests(
  `def rate(member):
    if member:
        return 0.5
    return 0.0

def discounted(price, member):
    off = price * rate(member)
    return price - off

def total(prices, member):
    return sum(discounted(price, member) for price in prices)

def label(price):
    return "$" + str(price)
`,
  {
    member: "self.assertEqual(app.total([100], True), 90)",
    guest: "self.assertEqual(app.total([100], False), 100)",
    label: "self.assertEqual(app.label(1), '$1')",
  },
);

/** `clamp` has the wrong bound, two calls behind the binding. */
export const EXTENSION = {
  "paint.py": "import _shade\n\ndef brighten(level):\n    return _shade.lift(level)\n",
  "_shade.c": `#include <Python.h>
static int clamp(int value) {
  return value > 254 ? 254 : value;
}
static int raised(int level) {
  return clamp(level + 10);
}
static PyObject *lift(PyObject *module, PyObject *args) {
  int level;
  if (!PyArg_ParseTuple(args, "i", &level)) return NULL;
  return PyLong_FromLong(raised(level));
}
static PyMethodDef methods[] = {{"lift", lift, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_shade", NULL, -1, methods};
PyMODINIT_FUNC PyInit__shade(void) { return PyModule_Create(&definition); }
`,
};

export const FAILED: Outcome = { isFixed: false, mendedShare: 0, regressions: 0, patchLines: 2, edited: [] };
export const FIXED: Outcome = { ...FAILED, isFixed: true, mendedShare: 1 };

export function suspectsOf(graph: ProjectGraph, scores: Readonly<Record<string, number>>): Suspect[] {
  return Object.entries(scores).map(([name, score]) => {
    const record = [...graph.functions()].find(({ id }) => id.endsWith(`::${name}`));
    if (!record) throw new Error(`there is no function ${name}`);
    const { file, line, endLine } = record.location;
    return { id: record.id, file, function: name, line, endLine, score, evidence: [] };
  });
}

/** `answer` is told each focus, and how many attempts came before. */
export async function exploring(
  graph: ProjectGraph,
  scores: Readonly<Record<string, number>>,
  answer: (focus: string, earlier: number) => Outcome | "untested" | "spent",
  options: Partial<ExploreOptions> = {},
) {
  const subgraphs: FaultSubgraph[] = [];
  const exploration = await explore({
    graph,
    report: "",
    suspects: suspectsOf(graph, scores),
    values: false,
    validate: async (subgraph) => answer(subgraph.functions[0].function, subgraphs.push(subgraph) - 1),
    ...options,
  });
  return { ...exploration, subgraphs, foci: subgraphs.map(({ functions }) => functions[0].function) };
}

export const fixes = (faulty: string) => (focus: string) => (focus === faulty ? FIXED : FAILED);
