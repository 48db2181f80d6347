/** Finds the graph's functions by id, line and state. */
import type { FunctionRecord, ProjectGraph } from "@dtg/sdk";
import { addTo } from "../maps.ts";
import { holds, isTopLevel, type Line } from "../naming.ts";
import { isTestFile } from "../standing.ts";

/** `outer` starts no later than `inner`. */
const endsWithin = ({ location: inner }: FunctionRecord, { location: outer }: FunctionRecord): boolean =>
  (inner.endLine - outer.endLine || inner.endColumn - outer.endColumn) <= 0;

/** A function that is defined in another counts as part of it, as for `locate`. A guessed call counts as none. */
export class Atlas {
  readonly #wholes = new Map<string, FunctionRecord>();
  readonly #byFile = new Map<string, FunctionRecord[]>();
  readonly #topLevels = new Map<string, FunctionRecord>();
  readonly #parts = new Map<string, FunctionRecord[]>();
  readonly #callers = new Map<string, FunctionRecord[]>();
  readonly #libraries: ReadonlySet<string>;

  constructor(graph: ProjectGraph) {
    const records = [...graph.functions()].sort(
      ({ location: a }, { location: b }) => a.line - b.line || a.column - b.column,
    );
    for (const record of records.filter(isTopLevel)) this.#topLevels.set(record.location.file, record);
    for (const record of records) {
      const whole = this.#wholeOf(record);
      if (whole === record && !isTopLevel(record)) addTo(this.#byFile, record.location.file, record);
      this.#wholes.set(record.id, whole);
      addTo(this.#parts, whole.id, record);
    }
    for (const record of records)
      for (const callee of this.#calledBy(record)) addTo(this.#callers, callee.id, this.get(record.id));
    this.#libraries = new Set(graph.files.filter(({ library }) => library).map(({ path }) => path));
  }

  has(id: string): boolean {
    return this.#wholes.has(id);
  }

  get(id: string): FunctionRecord {
    const record = this.#wholes.get(id);
    if (!record) throw new Error(`the graph has no function ${id}`);
    return record;
  }

  /** Of one file or of all, without top-level code. */
  functions(file?: string): readonly FunctionRecord[] {
    return file === undefined ? [...this.#byFile.values()].flat() : (this.#byFile.get(file) ?? []);
  }

  at({ file, line }: Line): FunctionRecord | undefined {
    return this.functions(file).find((one) => holds(one.location, line)) ?? this.#topLevels.get(file);
  }

  /** Nothing for a state that many functions share. */
  ownerOf(state: string): FunctionRecord | undefined {
    const id = state.slice(0, state.lastIndexOf("::"));
    return this.has(id) ? this.get(id) : undefined;
  }

  /** The function, and those defined in it. */
  parts(id: string): readonly FunctionRecord[] {
    return this.#parts.get(id) ?? [];
  }

  callers(id: string): readonly FunctionRecord[] {
    return [...new Set(this.#callers.get(id))];
  }

  callees(id: string): readonly FunctionRecord[] {
    return [...new Set(this.parts(id).flatMap((part) => this.#calledBy(part)))];
  }

  isEditable({ location: { file } }: FunctionRecord): boolean {
    return !isTestFile(file) && !this.#libraries.has(file);
  }

  #calledBy({ calls }: FunctionRecord): FunctionRecord[] {
    return calls.flatMap(({ callee, confidence }) =>
      confidence === "guessed" ? [] : (this.#wholes.get(callee) ?? []),
    );
  }

  /** The functions before it in its file have been placed. */
  #wholeOf(record: FunctionRecord): FunctionRecord {
    if (isTopLevel(record)) return record;
    const last = this.functions(record.location.file).at(-1);
    // One macro may make several functions, which all lie at its use.
    if (last && endsWithin(record, last) && record.name.startsWith(`${last.name}.`)) return last;
    const isAnonymous = record.name.endsWith(">");
    return (isAnonymous && this.#topLevels.get(record.location.file)) || record;
  }
}
