/** What the numbers in one process's log stand for. */
import type { ObservedCode, ObservedSite, ObservedValue } from "@dtg/core";
import type { CallDefinition } from "./activity.ts";
import type { LogRecord } from "./records.ts";

type RecordOf<Kind> = Extract<LogRecord, [Kind, ...unknown[]]>;

function siteOf([line, column, endLine, endColumn]: readonly number[]): ObservedSite {
  return column === undefined ? { line } : { line, column, endLine, endColumn };
}

export class Definitions {
  readonly files: string[];
  readonly codes: { readonly code: ObservedCode; readonly parameters: readonly string[] }[];
  readonly calls: CallDefinition[];
  readonly values: ObservedValue[];

  /** A fork starts with its parent's, and defines anew each number that the parent took after the fork. */
  constructor(parent?: Definitions) {
    this.files = parent?.files.slice() ?? [];
    this.codes = parent?.codes.slice() ?? [];
    this.calls = parent?.calls.slice() ?? [];
    this.values = parent?.values.slice() ?? [];
  }

  addCode([, number, file, name, line, within, parameters]: RecordOf<"code">): void {
    const place = within && { within: { line: within[0], column: within[1] } };
    this.codes[number] = { code: { file: this.files[file], name, line, ...place }, parameters };
  }

  addValue([, number, type, shape, value]: RecordOf<"value">): void {
    this.values[number] = { type, ...(shape !== null && { shape }), ...(value !== null && { value }) };
  }

  addCall([, number, caller, site, callee, through]: RecordOf<"call">): void {
    const isNative = typeof callee !== "number";
    const ends = {
      caller: caller === null ? null : this.codes[caller].code,
      site: site && siteOf(site),
      callee: isNative ? { module: callee[0], owner: callee[1], name: callee[2] } : this.codes[callee].code,
      ...(through !== null && { through }),
    };
    const parameters = isNative ? null : this.codes[callee].parameters;
    this.calls[number] = { ends, key: JSON.stringify(ends), parameters };
  }
}
