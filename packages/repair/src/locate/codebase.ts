/** A graph's code, cut into the units that are ranked. */
import type { ClassRecord, FunctionRecord, ProjectGraph } from "@dtg/sdk";
import { addTo } from "../maps.ts";
import { isTopLevel, type Line, lastSegment, localName } from "../naming.ts";
import { type Standing, standingOf } from "../standing.ts";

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
}

/** Decorators and comments belong to the function below them. */
const PREAMBLE = /^\s*(?:@|#(?:\s|:)|\/[/*]|\*(?:\s|\/|$))/;

const height = ({ location }: FunctionRecord): number => location.endLine - location.line;
export const isTest = ({ file }: Unit): boolean => file.standing === "test";

export class Codebase {
  readonly files: SourceFile[] = [];
  readonly units: Unit[] = [];
  /** Without their states, which are most of their size. */
  readonly functions: readonly FunctionRecord[];
  readonly classes: ReadonlyMap<string, ClassRecord>;
  private readonly filesByPath = new Map<string, SourceFile>();

  constructor(readonly graph: ProjectGraph) {
    this.classes = new Map(Array.from(graph.classes(), (record) => [record.id, record]));
    this.functions = Array.from(graph.functions(), (record) => ({ ...record, states: [] }));
    const byFile = new Map<string, FunctionRecord[]>();
    for (const record of this.functions) addTo(byFile, record.location.file, record);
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

  unitAt({ file, line }: Line): Unit | undefined {
    return this.filesByPath.get(file)?.owners[line - 1];
  }

  private divide(file: SourceFile, records: readonly FunctionRecord[]): void {
    const named = new Map<string, Unit>();
    const taken = new Uint8Array(file.lines.length);
    const rest = records.find(isTopLevel);
    if (rest) fill(file, this.add(file, rest), 0, file.lines.length);
    for (const record of records.toSorted((a, b) => height(b) - height(a))) {
      const name = localName(record);
      const { line, endLine } = record.location;
      if (name.includes("<") || (taken[line - 1] && taken[endLine - 1])) continue;
      const unit = named.get(name) ?? this.add(file, record);
      named.set(name, unit);
      let start = line - 1;
      while (start > 0 && !taken[start - 1] && PREAMBLE.test(file.lines[start - 1] ?? "")) start--;
      fill(file, unit, start, endLine);
      taken.fill(1, start, endLine);
    }
  }

  private add(file: SourceFile, record: FunctionRecord): Unit {
    const name = localName(record);
    const owner = record.owner === null ? undefined : this.classes.get(record.owner);
    const index = this.units.length;
    const unit = { index, file, name, ownName: lastSegment(name), record, owner, boundNames: [] };
    this.units.push(unit);
    return unit;
  }
}

function fill({ owners, lines }: SourceFile, unit: Unit, start: number, end: number): void {
  for (let at = start; at < Math.min(end, lines.length); at++) owners[at] = unit;
}
