/** What one line of code reads and writes. */
import { type Direction, NONE, type Position, spanLocation, startLine } from "@dtg/core";
import { isIdle } from "./carried.ts";
import type { Program } from "./program.ts";
import type { Line } from "./resolve.ts";
import { isNamed } from "./states.ts";
import { indexesOf, isStoredInto } from "./stores.ts";

export interface LineFacts {
  /** The edges whose operation starts on it, except those that only hold a value. */
  readonly edges: readonly number[];
  /** The states that it takes from other lines. */
  readonly read: readonly number[];
  /** Those of them that say where it stores. */
  readonly addresses: readonly number[];
  /** The states that come to be on it. */
  readonly made: readonly number[];
}

/** `endLine` takes in the rest of a statement. */
export function lineFacts(program: Program, { file, line }: Line, endLine = line): LineFacts {
  const { tables } = program;
  const { edges, nodes, tests, spans } = tables;
  const [index] = program.snapshot.lookup.files(file);
  const isHere = (span: number): boolean =>
    span !== NONE &&
    spans.file[span] === index &&
    startLine(tables, span) >= line &&
    startLine(tables, span) <= endLine;
  const own: number[] = [];
  for (let edge = 0; edge < edges.count; edge++) if (isHere(edges.span[edge]) && !isIdle(program, edge)) own.push(edge);
  const addresses: number[] = [];
  const local = own.filter((edge) => edges.link[edge] === NONE);
  const sources = local.map((edge) => edges.from[edge]);
  for (let test = 0; test < tests.length; test += 2) if (isHere(tests[test + 1])) sources.push(tests[test]);
  const { inStart, inEdges } = program.snapshot.engine.adjacency;
  const isOnlyHeld = (node: number): boolean =>
    inStart[node] < inStart[node + 1] &&
    inEdges.subarray(inStart[node], inStart[node + 1]).every((edge) => isIdle(program, edge));
  const made = new Set<number>();
  for (let node = 0; node < nodes.count; node++) if (isHere(nodes.span[node]) && !isOnlyHeld(node)) made.add(node);
  for (let edge = 0; edge < edges.count; edge++)
    if (isHere(edges.span[edge]) && isStoredInto(program, edge)) addresses.push(edges.from[edge]);
  for (const node of made) addresses.push(...indexesOf(program, node));
  return {
    edges: own,
    addresses,
    read: [...new Set([...sources, ...addresses])].filter((node) => !made.has(node)),
    made: [...made],
  };
}

/** The last line of the calls that start on a line, since a traceback names only the first. */
export function statementEnd({ tables, snapshot }: Program, { file, line }: Line): number {
  const [index] = snapshot.lookup.files(file);
  return tables.calls.span
    .filter((span) => tables.spans.file[span] === index && startLine(tables, span) === line)
    .reduce((last, span) => Math.max(last, spanLocation(tables, span).endLine), line);
}

/** Where to start following a line's data. Upstream that is the ends of its own edges, so that only the parts read count. */
export function startsOf(program: Program, { made, read, addresses }: LineFacts, direction: Direction): Position[] {
  const stepper = program.snapshot.engine.stepper(direction);
  const start = (node: number): Position => stepper.start({ node, path: [] });
  if (direction === "downstream") return made.map(start);
  const { outStart, outEdges } = program.snapshot.engine.adjacency;
  const here = new Set(made);
  const feedsLine = (node: number): boolean =>
    outEdges.subarray(outStart[node], outStart[node + 1]).some((edge) => here.has(program.tables.edges.to[edge]));
  return [
    ...made,
    ...read.filter((node) => isNamed(program, node) && (addresses.includes(node) || !feedsLine(node))),
  ].map(start);
}

/** The states among the starts that come from other lines. No step leads to them, since the line only tests them or stores through them. */
export const takenAsTheyAre = (starts: readonly Position[], { made }: LineFacts): Position[] =>
  starts.filter(({ node }) => !made.includes(node));
