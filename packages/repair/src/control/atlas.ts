/** Finds the graph's functions by id, line and state. */
import type { FunctionRecord, ProjectGraph } from "@dtg/sdk";
import { isTestFile } from "@dtg/sdk/agent";

const TOP_LEVEL = "<module>";

/** The name within its file, as `Class.method`. */
export const localName = ({ id, location }: FunctionRecord): string =>
  id.slice(`${location.file}::`.length).replace(/~\d+/g, "");

export const isTopLevel = (record: FunctionRecord): boolean => localName(record) === TOP_LEVEL;
export const placeOf = ({ file, line }: { readonly file: string; readonly line: number }): string => `${file}:${line}`;

/** A lambda or a generator expression. */
const isAnonymous = (record: FunctionRecord): boolean => record.name.endsWith(">") && !isTopLevel(record);
const heightOf = (record: FunctionRecord): number =>
  isTopLevel(record) ? Number.MAX_SAFE_INTEGER : record.location.endLine - record.location.line;

function append<T>(lists: Map<string, T[]>, key: string, value: T): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** A function with no name counts as part of the one around it, and a guessed call as none. */
export class Atlas {
  readonly #records = new Map<string, FunctionRecord>();
  readonly #namedByFile = new Map<string, FunctionRecord[]>();
  readonly #parts = new Map<string, FunctionRecord[]>();
  readonly #callers = new Map<string, FunctionRecord[]>();
  readonly #libraries: ReadonlySet<string>;

  constructor(graph: ProjectGraph) {
    const records = [...graph.functions()];
    for (const record of records) this.#records.set(record.id, record);
    for (const record of records.filter((one) => !isAnonymous(one)).sort((a, b) => heightOf(a) - heightOf(b)))
      append(this.#namedByFile, record.location.file, record);
    for (const record of records) {
      const whole = this.get(record.id);
      append(this.#parts, whole.id, record);
      for (const { callee, confidence } of record.calls)
        if (confidence !== "guessed") append(this.#callers, callee, whole);
    }
    this.#libraries = new Set(graph.files.filter(({ library }) => library).map(({ path }) => path));
  }

  has(id: string): boolean {
    return this.#records.has(id);
  }

  get(id: string): FunctionRecord {
    const record = this.#records.get(id);
    if (!record) throw new Error(`the graph has no function ${id}`);
    return (isAnonymous(record) && this.at(record.location)) || record;
  }

  all(): FunctionRecord[] {
    return [...this.#namedByFile.values()].flat();
  }

  /** The innermost that holds the line. */
  at({ file, line }: { readonly file: string; readonly line: number }): FunctionRecord | undefined {
    return this.#namedByFile
      .get(file)
      ?.find((one) => isTopLevel(one) || (one.location.line <= line && line <= one.location.endLine));
  }

  /** Nothing for a state that many functions share. */
  ownerOf(state: string): FunctionRecord | undefined {
    const id = state.slice(0, state.lastIndexOf("::"));
    return this.has(id) ? this.get(id) : undefined;
  }

  /** The function, and those without a name in it. */
  parts(id: string): readonly FunctionRecord[] {
    return this.#parts.get(id) ?? [];
  }

  callers(id: string): readonly FunctionRecord[] {
    return [...new Set(this.#callers.get(id))];
  }

  callees(id: string): readonly FunctionRecord[] {
    const calls = this.parts(id).flatMap(({ calls }) => calls.filter(({ confidence }) => confidence !== "guessed"));
    return [...new Set(calls.filter(({ callee }) => this.has(callee)).map(({ callee }) => this.get(callee)))];
  }

  isEditable({ location: { file } }: FunctionRecord): boolean {
    return !isTestFile(file) && !this.#libraries.has(file);
  }
}
