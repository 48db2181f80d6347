import type { ImportInfo, Program, ProgramFile } from "@dtg/core";

/** Each file with its imports: `a.b`, `..a`, or `a.b:member`. Files under `.lib1/`, `.lib2/`… belong to libraries. */
export type Tree = Readonly<Record<string, readonly string[]>>;

export function importOf(text: string): ImportInfo {
  const [path, member] = text.split(":");
  const module = path.replace(/^\.+/, "");
  return { module, level: path.length - module.length, member };
}

function fileOf(file: string, imports: readonly string[]): ProgramFile {
  const none = new Int32Array();
  return {
    library: /^\.lib\d\//.exec(file)?.[0],
    unit: {
      language: "python",
      file,
      lineCount: imports.length,
      strings: [""],
      instructions: none,
      operands: none,
      spans: none,
      blocks: none,
      blockEdges: none,
      statements: none,
      functions: [],
      classes: [],
      imports: imports.map(importOf),
      variables: [],
      guards: [],
      names: [],
      typeAliases: [],
      diagnostics: [],
    },
  };
}

export function programOf(tree: Tree, rootName = "project"): Program {
  const paths = Object.keys(tree).sort();
  return { rootName, files: paths.map((file) => fileOf(file, tree[file])) };
}
