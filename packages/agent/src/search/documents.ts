/** The functions and states of a program as texts to search. */
import { addTo, lastSegment, NODE_KINDS, NONE, type NodeKind, qualifiedName } from "@dtg/core";
import { boundNames, isAnonymous, isTestFile, isTopLevel, lineOwners } from "../program/functions.ts";
import type { Program } from "../program/program.ts";

export interface Document {
  readonly kind: "function" | "state";
  /** Of `functions` or of `nodes`. */
  readonly row: number;
  readonly file: string;
  readonly line: number;
  /** Its own, unqualified. */
  readonly name: string;
  /** The names of what holds it, and those by which another language knows it. */
  readonly context: string;
  /** The start of a function's docstring and the comment above it; a state's type. */
  readonly about: string;
  /** With its comments, and without the functions inside it. */
  readonly code: string;
  /** A test or a library, which a question is less often about. */
  readonly isAside: boolean;
}

const NAMED_KINDS: readonly NodeKind[] = ["parameter", "local", "global", "constant", "field"];
const COMMENT_LINE = { python: /^\s*#/, other: /^\s*(?:\/[/*]|\*(?:\s|\/|$))|^[^;{}]*\*\/\s*$/ };

/** A lambda's text counts for the function around it. */
export function functionDocuments(program: Program): Document[] {
  const { functions, files } = program.tables;
  const code = new Map<number | undefined, string[]>();
  const comments = functions.map((_, row) => (isAnonymous(program, row) ? [] : commentAbove(program, row)));
  const owners = files.map(({ path }) => [...lineOwners(program, path)]);
  functions.forEach(({ file, span }, row) => {
    owners[file].fill(undefined, span.line - comments[row].length, span.line);
  });
  files.forEach(({ path }, file) => {
    for (const [at, text] of program.lines(path).entries())
      if (text.trim() !== "") addTo(code, owners[file][at + 1], text);
  });
  return functions.flatMap(({ name, file, span, summary }, row): Document | [] => {
    const lines = program.lines(files[file].path).length > 0 ? (code.get(row) ?? []) : stateNames(program, row);
    if (isAnonymous(program, row) || (isTopLevel(program, row) && lines.length === 0)) return [];
    const { path, module, library } = files[file];
    const own = isTopLevel(program, row) ? "" : lastSegment(name);
    const holders = name.slice(0, name.length - own.length);
    return {
      kind: "function",
      row,
      file: path,
      line: span.line,
      name: own,
      context: [holders, module ? "" : stemOf(path), ...boundNames(program, row)].join(" ").trim(),
      about: [summary ?? "", ...comments[row]].join("\n").trim(),
      code: lines.join("\n"),
      isAside: library || isTestFile(path),
    };
  });
}

/** One for each variable or field of a function, at its first state. */
export function stateDocuments(program: Program): Document[] {
  const { tables } = program;
  const { nodes, strings, descriptions, texts } = tables;
  const asides = new Set(
    tables.files.filter(({ path, library }) => library || isTestFile(path)).map(({ path }) => path),
  );
  const seen = new Set<string>();
  const documents: Document[] = [];
  for (let row = 0; row < nodes.count; row++) {
    if (!NAMED_KINDS.includes(NODE_KINDS[nodes.kind[row]]) || strings[nodes.name[row]].endsWith(">")) continue;
    const key = `${nodes.function[row]} ${nodes.name[row]}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const { file, line } = program.stateLocation(row);
    const qualified = qualifiedName(tables, row);
    const name = lastSegment(qualified);
    const type = descriptions.type[nodes.description[row]];
    documents.push({
      kind: "state",
      row,
      file,
      line,
      name,
      context: qualified.slice(0, -name.length),
      about: type === NONE ? "" : texts[type],
      code: program.code({ file, line }),
      isAside: asides.has(file),
    });
  }
  return documents;
}

const stemOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1).replace(/\.\w+$/, "");

function commentAbove(program: Program, row: number): readonly string[] {
  const { file, line } = program.functionLocation(row);
  const lines = program.lines(file);
  const comment = COMMENT_LINE[program.languageOf(row) === "python" ? "python" : "other"];
  let start = line - 1;
  while (start > 0 && comment.test(lines[start - 1] ?? "")) start--;
  return lines.slice(start, line - 1);
}

/** All that an export keeps of a function's code. */
function stateNames({ tables: { functions, nodes, strings } }: Program, row: number): string[] {
  const { firstNode, nodeCount } = functions[row];
  return Array.from(new Set(nodes.name.subarray(firstNode, firstNode + nodeCount)), (name) => strings[name]);
}
