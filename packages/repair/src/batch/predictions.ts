/** The file that the SWE-bench harness scores, and beside it a report on each instance. */
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { DtgError } from "@dtg/sdk";
import { asciiJson, readEntries, replaceFile } from "./records.ts";

type Row = Readonly<Record<string, unknown>>;

export class Predictions {
  readonly reports: string;

  constructor(
    private readonly file: string,
    private readonly model: string,
  ) {
    if (![".json", ".jsonl"].includes(extname(file)))
      throw new DtgError("usage", `the SWE-bench harness reads predictions only from .jsonl or .json, not ${file}`);
    this.reports = `${file}.reports`;
  }

  /** The ids that have a prediction. It fails now, and not after the first repair, if nothing can be written. */
  async open(): Promise<Set<unknown>> {
    await this.#revise((rows) => rows);
    return new Set((await this.#read()).map((row) => row.instance_id));
  }

  add(id: string, patch: string): Promise<void> {
    const prediction = { instance_id: id, model_name_or_path: this.model, model_patch: patch };
    return this.#revise((rows) => [...rows.filter((row) => row.instance_id !== id), prediction]);
  }

  hasReport(id: string): boolean {
    return existsSync(join(this.reports, `${id}.json`));
  }

  report(id: string, report: object): Promise<void> {
    const text = asciiJson({ instance_id: id, model_name_or_path: this.model, ...report }, 2);
    return replaceFile(join(this.reports, `${id}.json`), async () => `${text}\n`);
  }

  async #read(): Promise<Row[]> {
    const refusal = (why: string) => new DtgError("output", `cannot write ${this.file}: ${why}; choose another path`);
    return ((await readEntries(this.file)) ?? []).map(({ place, fields }) => {
      if (typeof fields?.instance_id !== "string" || !("model_patch" in fields))
        throw refusal(`its ${place} is not a prediction`);
      // One file is scored as one model.
      if (fields.model_name_or_path !== this.model)
        throw refusal(`it has predictions of ${fields.model_name_or_path}, not of ${this.model}`);
      return fields;
    });
  }

  /** The file is read anew each time, since another batch may be adding to it. */
  #revise(change: (rows: Row[]) => Row[]): Promise<void> {
    return replaceFile(this.file, async () => {
      const rows = change(await this.#read());
      const lines = this.file.endsWith(".json") ? [asciiJson(rows, 2)] : rows.map((row) => asciiJson(row));
      return lines.map((line) => `${line}\n`).join("");
    });
  }
}
