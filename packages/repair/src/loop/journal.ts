/** Everything that a repair tells passes through here, and loses any key on the way. */
import { redact } from "../model/keys.ts";
import type { RepairOptions } from "./options.ts";
import type { Tell } from "./result.ts";
import { Trace } from "./trace.ts";

export class Journal {
  readonly #start = performance.now();
  readonly #trace?: Trace;

  constructor(private readonly options: Pick<RepairOptions, "trace" | "env" | "onProgress">) {
    if (options.trace !== undefined) this.#trace = new Trace(options.trace);
  }

  get seconds(): number {
    return Math.round(performance.now() - this.#start) / 1000;
  }

  get notes(): string[] {
    return this.#trace?.fault ? [this.#trace.fault] : [];
  }

  /** A copy of plain data. A test may print a key that it found in a file, and a report may quote one. */
  keyless<T extends object>(data: T): T {
    const hide = (text: string) => redact(redact(text), this.options.env ?? {});
    return JSON.parse(JSON.stringify(data, (_, value: unknown) => (typeof value === "string" ? hide(value) : value)));
  }

  readonly tell: Tell = (event) => {
    const shown = this.keyless(event);
    this.#trace?.add(shown, this.seconds);
    this.options.onProgress?.(shown);
  };
}
