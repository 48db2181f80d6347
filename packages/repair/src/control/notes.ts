/** What the graph knows of a function beyond its code, in words. */
import type { FunctionRecord, NodeRecord } from "@dtg/sdk";
import { lastSegment } from "../naming.ts";
import type { GraphTerrain } from "./graph-terrain.ts";

const MOST_VALUES = 8;
const MOST_LINES = 12;
const NOTE_LENGTH = 400;

export const clipped = (note: string): string => (note.length > NOTE_LENGTH ? `${note.slice(0, NOTE_LENGTH)}…` : note);

/** Where the failing tests' tracebacks pass, and then the lines that they ran and the fewest passing tests did. */
export function tellingLines({ baseline }: GraphTerrain, id: string): number[] {
  const lines = [...baseline.failingLines(id)].sort((a, b) => b[1] - a[1]).map(([line]) => line);
  return [...new Set([...baseline.frameLines(id), ...lines])].slice(0, MOST_LINES);
}

function valueNote({ name, kind, observed = [], metadata }: NodeRecord): string {
  const seen = observed.map(({ type, shape }) => (shape ? `${type} (${shape})` : type)).join(", ");
  if (kind === "return") return `its result was seen as ${seen}`;
  if (kind === "parameter") return `${lastSegment(name)} was seen as ${seen}`;
  return `${kind === "argument" ? "an argument" : "a call's result"} on line ${metadata.span.line} was seen as ${seen}`;
}

export function notesOn(terrain: GraphTerrain, record: FunctionRecord): string[] {
  const { baseline } = terrain;
  const lines = [...baseline.failingLines(record.id)];
  const greatest = Math.max(...lines.map(([, suspicion]) => suspicion));
  const telling = lines.filter(([, suspicion]) => suspicion === greatest).map(([line]) => line);
  const frames = baseline.frameLines(record.id);
  const isOwn = ({ kind }: NodeRecord): number => Number(kind === "parameter" || kind === "return");
  const values = terrain.code.statesOf(record.id).filter(({ observed }) => observed?.length);
  return [
    ...(baseline.mayHaveRun(record) ? [] : ["no failing test ran it"]),
    ...(frames.length > 0 ? [`a failing test's traceback passes through line ${frames.join(", ")}`] : []),
    ...(telling.length < lines.length ? [`the lines most particular to the failing tests: ${telling.join(", ")}`] : []),
    ...[...new Set(values.sort((a, b) => isOwn(b) - isOwn(a)).map(valueNote))].slice(0, MOST_VALUES),
  ];
}
