/** The file that the SWE-bench harness scores, and beside it a report on each instance. */
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { DtgError } from "@dtg/sdk";
import { asciiJson, readEntries, replaceFile } from "./records.ts";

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
    const rows = await this.#read();
    await this.#write(rows);
    return new Set(rows.map((row) => row.instance_id));
  }

  async add(id: string, patch: string): Promise<void> {
    const others = (await this.#read()).filter((row) => row.instance_id !== id);
    await this.#write([...others, { instance_id: id, model_name_or_path: this.model, model_patch: patch }]);
  }

  hasReport(id: string): boolean {
    return existsSync(join(this.reports, `${id}.json`));
  }

  report(id: string, report: object): Promise<void> {
    const text = asciiJson({ instance_id: id, model_name_or_path: this.model, ...report }, 2);
    return replaceFile(join(this.reports, `${id}.json`), `${text}\n`);
  }

  async #read() {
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

  #write(rows: readonly object[]): Promise<void> {
    const lines = this.file.endsWith(".json") ? [asciiJson(rows, 2)] : rows.map((row) => asciiJson(row));
    return replaceFile(this.file, lines.map((line) => `${line}\n`).join(""));
  }
}
