/** The Cypher queries of docs/exports.md, a project to run them on, and what they must answer there. */
import { readFileSync } from "node:fs";

export const PHOTOS: Readonly<Record<string, string>> = {
  "photos.py": `import _scale

class Picture:
    def resize(self, size, quality):
        """Scale the picture."""
        if size > 0:
            return _scale.run(size)
        return None

class Photo(Picture):
    def resize(self, size, quality):
        return Picture.resize(self, size * 2, quality)

class Scan(Photo):
    pass

def thumbnail(width):
    try:
        return Photo().resize(width, 90)
    except ValueError:
        return None

def same(value):
    return value

def caption(secret, title):
    hidden = same(secret)
    shown = same(title)
    return shown
`,
  "scale.c": `#include <Python.h>

static int stretch(int factor) { return factor + 1; }

static PyObject *run(PyObject *module, PyObject *args) {
  int size;
  if (!PyArg_ParseTuple(args, "i", &size)) return NULL;
  return PyLong_FromLong(stretch(size));
}

static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_scale", NULL, -1, methods};
PyMODINIT_FUNC PyInit__scale(void) { return PyModule_Create(&definition); }
`,
};

export const EXPORTS_PAGE = readFileSync(new URL("../../docs/exports.md", import.meta.url), "utf8");

export interface DocumentedQuery {
  readonly title: string;
  readonly cypher: string;
  /** The rows on `PHOTOS`, in order, each as the values of its columns. */
  readonly answer: readonly unknown[][];
}

const RESIZE = "photos.Picture.resize";

const ANSWERS: readonly unknown[][][] = [
  [
    [`${RESIZE}.size`, "parameter", "photos.py", 4],
    ["photos.Photo.resize.size", "parameter", "photos.py", 11],
    ["run.size", "local", "scale.c", 6],
    ["run.size", "local", "scale.c", 7],
    ["run.size", "local", "scale.c", 8],
  ],
  [["photos.Photo.resize.size"], [`${RESIZE}.size`], ["run.args"], ["stretch.factor"]],
  [["photos.caption.secret"], ["photos.caption.title"], ["photos.same.value"]],
  [
    [
      [
        ...["size", "<run#0>", "<args>"].map((name) => `${RESIZE}.${name}`),
        ...["args", "<PyArg_ParseTuple#0>", "<argument 0>", "<int>", "size", "size", "<stretch#0>"].map(
          (name) => `run.${name}`,
        ),
        "stretch.factor",
      ],
    ],
  ],
  [
    [RESIZE, "run", "pass", "photos.py", 7],
    ["run", RESIZE, "return", "photos.py", 7],
  ],
  [
    ["photos.caption.secret", "same", "photos.caption.hidden"],
    ["photos.caption.title", "same", "photos.caption.shown"],
  ],
  [
    ["python", `${RESIZE}.quality`],
    ["c", "run.module"],
  ],
  [
    ["photos.Photo.resize", "python"],
    [RESIZE, "python"],
    ["photos.thumbnail", "python"],
    ["run", "c"],
  ],
  [
    ["photos.thumbnail.<Photo()>", 19, 20],
    ["photos.thumbnail.<resize()>", 19, 20],
  ],
  [
    ["photos.Photo", "photos.Photo.resize"],
    ["photos.Scan", null],
  ],
];

/** Each numbered query of the page, in the variant for "Kùzu", "Ladybug" or "Neo4j". */
export function documentedQueries(database: string): DocumentedQuery[] {
  const sections = EXPORTS_PAGE.split(/^### (?=\d+\. )/m).slice(1);
  if (sections.length !== ANSWERS.length) throw new Error(`${sections.length} queries have ${ANSWERS.length} answers`);
  return sections.map((section, index) => {
    const [title] = section.split("\n");
    const variants = [...section.matchAll(/```cypher\n(\/\/.*\n)?([^`]*)```/g)];
    const variant = variants.find(([, databases]) => databases?.includes(database) ?? true);
    if (!variant) throw new Error(`"${title}" has no variant for ${database}`);
    return { title, cypher: (variant[1] ?? "") + variant[2], answer: ANSWERS[index] };
  });
}

/** The page's query about tests and a few more, with their rows on `observedGraph()`. */
export function overlayQueries(): Omit<DocumentedQuery, "title">[] {
  const documented = /^### Test runs\n.*?```cypher\n([^`]*)```/ms.exec(EXPORTS_PAGE)?.[1] ?? "";
  const loud = "test_labels.py::test_loud";
  return [
    {
      cypher: documented,
      answer: ["labels.loud.words", "labels.render.label"].map((name) => [loud, name, "bytes"]),
    },
    {
      cypher: `MATCH (t:Test {outcome: 'failed'})-[:RAN]->(f:Function)
        RETURN f.name AS name, t.frames AS frames, t.stale AS stale ORDER BY name`,
      answer: ["labels.loud", "labels.render"].map((name) => [name, ["labels.py:5"], false]),
    },
    {
      cypher: `MATCH (t:Test)-[:EXERCISED]->(:Region)-[:COVERS]->(:State {name: 'labels.render.many'})
        RETURN DISTINCT t.name AS name`,
      answer: [[loud]],
    },
    {
      cypher: `MATCH (:State)-[e:TRANSFORMS {plane: 'runtime', op: 'pass'}]->(s:State), (r:Region)
        WHERE r.id = e.region AND r.passing = 0 RETURN DISTINCT s.name AS name`,
      answer: [["labels.loud.words"]],
    },
    {
      cypher: `MATCH (:Function)-[c:CALLS {runtime: true}]->(f:Function), (r:Region) WHERE r.id = c.region
        RETURN f.name AS name, r.failing AS failing ORDER BY name`,
      answer: [
        ["labels.loud", 1],
        ["labels.plain", 0],
      ],
    },
  ];
}
