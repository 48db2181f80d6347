export const PARTS = [
  "build",
  "floor",
  "codegraph",
  "atom",
  "scale",
  "command",
  "update",
  "queries",
  "export",
] as const;
export type Part = (typeof PARTS)[number];

export interface Project {
  readonly name: string;
  /** From the corpus. The other paths start here. */
  readonly folder: string;
  /** The Python package that `scale` multiplies. */
  readonly package: string;
  /** What `update` edits: a large module that much of the project imports. */
  readonly edited: string;
  /** What `command` traces. */
  readonly selector: string;
  /** Those that run unless others are asked for. */
  readonly parts: readonly Part[];
}

export const PROJECTS: readonly Project[] = [
  {
    name: "pillow",
    folder: "pillow/src",
    package: "PIL",
    edited: "PIL/Image.py",
    selector: "param:Image.open.fp",
    parts: PARTS,
  },
  {
    name: "django",
    folder: "django",
    package: "django",
    edited: "django/db/models/query.py",
    selector: "param:QuerySet.filter.kwargs",
    parts: ["build", "floor", "update", "queries"],
  },
  {
    name: "sympy",
    folder: "sympy",
    package: "sympy",
    edited: "sympy/core/expr.py",
    selector: "param:sympify.sympify.a",
    parts: ["build", "floor", "codegraph", "command", "update"],
  },
  {
    name: "requests",
    folder: "requests",
    package: "src/requests",
    edited: "src/requests/sessions.py",
    selector: "param:api.get.url",
    parts: PARTS.filter((part) => part !== "atom"),
  },
];
