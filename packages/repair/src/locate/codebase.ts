/** A graph's code, cut into the units that are ranked. */
import type { ClassRecord, FunctionRecord, Graph, Location } from "@dtg/sdk";
import { type Standing, standingOf } from "./standing.ts";

/** A graph that was built from sources, and so has their text. */
export interface SourceGraph extends Graph {
  sourceText(file: string): string | undefined;
}

export interface SourceFile {
  readonly index: number;
  readonly path: string;
  readonly module: string;
  readonly standing: Standing;
  readonly lines: readonly string[];
  /** The unit of each line, from line 1 at index 0. */
  readonly owners: Unit[];
}

/**
 * A function with all that is defined inside it, or the rest of a file. Functions of one name in a file, such as overloads
 * or a property's getter and setter, are one unit.
 */
export interface Unit {
  readonly index: number;
  readonly file: SourceFile;
  /** Within its file. */
  readonly name: string;
  readonly ownName: string;
  /** The longest function of that name. */
  readonly record: FunctionRecord;
  readonly owner: ClassRecord | undefined;
  /** The qualified names by which Python knows a C function. */
  readonly boundNames: string[];
  size: number;
}

export const TOP_LEVEL = "<module>";
/** Decorators and comments belong to the function below them. */
const PREAMBLE = /^\s*(?:@|#(?:\s|:)|\/[/*]|\*(?:\s|\/|$))/;

const height = ({ location }: FunctionRecord): number => location.endLine - location.line;
export const lastSegment = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

export class Codebase {
  readonly files: SourceFile[] = [];
  readonly units: Unit[] = [];
  readonly functions: readonly Omit<FunctionRecord, "states">[];
  readonly classes: ReadonlyMap<string, ClassRecord>;
  private readonly filesByPath = new Map<string, SourceFile>();

  constructor(readonly graph: SourceGraph) {
    this.classes = new Map(Array.from(graph.classes(), (record) => [record.id, record]));
    const functions = Array.from(graph.functions(), (record) => ({ ...record, states: [] }));
    this.functions = functions;
    const byFile = new Map<string, FunctionRecord[]>(graph.files.map(({ path }) => [path, []]));
    for (const record of functions) byFile.get(record.location.file)?.push(record);
    for (const { path, module, library } of graph.files) {
      const text = library ? undefined : graph.sourceText(path);
      if (text === undefined) continue;
      const lines = text.split(/\r\n?|\n/);
      const file = { index: this.files.length, path, module, standing: standingOf(path), lines, owners: [] };
      this.files.push(file);
      this.filesByPath.set(path, file);
      this.divide(file, byFile.get(path) ?? []);
    }
    for (const { module, owner, name, location } of graph.bindings())
      this.unitAt(location)?.boundNames.push([module, owner, name].filter(Boolean).join("."));
  }

  unitAt({ file, line }: Pick<Location, "file" | "line">): Unit | undefined {
    return this.filesByPath.get(file)?.owners[line - 1];
  }

  private divide(file: SourceFile, records: readonly FunctionRecord[]): void {
    const named = new Map<string, Unit>();
    const taken = new Uint8Array(file.lines.length);
    const rest = records.find((record) => nameInFile(record) === TOP_LEVEL);
    if (rest) fill(file, this.add(file, rest), 0, file.lines.length);
    for (const record of records.toSorted((a, b) => height(b) - height(a))) {
      const name = nameInFile(record);
      const { line, endLine } = record.location;
      if (name.includes("<") || (taken[line - 1] && taken[endLine - 1])) continue;
      const unit = named.get(name) ?? this.add(file, record);
      named.set(name, unit);
      let start = line - 1;
      while (start > 0 && !taken[start - 1] && PREAMBLE.test(file.lines[start - 1] ?? "")) start--;
      fill(file, unit, start, endLine);
      taken.fill(1, start, endLine);
    }
    file.owners.forEach((unit, at) => {
      if (file.lines[at]?.trim()) unit.size++;
    });
  }

  private add(file: SourceFile, record: FunctionRecord): Unit {
    const name = nameInFile(record);
    const owner = record.owner === null ? undefined : this.classes.get(record.owner);
    const index = this.units.length;
    const unit = { index, file, name, ownName: lastSegment(name), record, owner, boundNames: [], size: 0 };
    this.units.push(unit);
    return unit;
  }
}

function fill({ owners }: SourceFile, unit: Unit, start: number, end: number): void {
  for (let at = start; at < end; at++) owners[at] = unit;
}

/** From the id, `file::name`, in which a second function of one name is `name~1`. */
function nameInFile({ id, location }: FunctionRecord): string {
  const start = id.startsWith(`${location.file}::`) ? location.file.length : id.lastIndexOf("::");
  return id.slice(start + "::".length).replace(/~\d+/g, "");
}
