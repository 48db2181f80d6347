/** Gathers what one test did, in however many processes. */
import type { Activity, ObservedCall, ObservedCode, ObservedValue, Sighting } from "@dtg/core";

/** Distinct observations kept of one parameter or result. Each type is kept before a second shape of any. */
const MAX_OBSERVATIONS = 4;

/** A call as a log defines it, for all of its tests. */
export interface CallDefinition {
  readonly ends: Pick<ObservedCall, "caller" | "site" | "callee" | "through">;
  /** Equal for the same call in any process. */
  readonly key: string;
  /** Null for a native function. */
  readonly parameters: readonly string[] | null;
}

interface Call extends ObservedCall {
  readonly arguments: Record<string, ObservedValue[]>;
  readonly results: ObservedValue[];
  readonly raised: string[];
}

export function observe(seen: ObservedValue[], value: ObservedValue): void {
  if (seen.some((old) => old.type === value.type && old.shape === value.shape && old.value === value.value)) return;
  if (seen.length < MAX_OBSERVATIONS || seen.every((old) => old.type !== value.type)) seen.push(value);
}

export class ActivityBuilder {
  readonly sightings: Sighting[] = [];
  private readonly limits = new Set<string>();
  private readonly unwatched = new Set<ObservedCode>();
  private isConfined = true;
  private readonly lines = new Map<string, Set<number>>();
  private readonly calls = new Map<string, Call>();

  limit(sentence: string, isConfined: boolean): void {
    this.limits.add(sentence);
    this.isConfined &&= isConfined;
  }

  unwatch(code: ObservedCode): void {
    this.unwatched.add(code);
  }

  line(file: string, line: number): void {
    const lines = this.lines.get(file);
    if (lines) lines.add(line);
    else this.lines.set(file, new Set([line]));
  }

  call({ ends, key }: CallDefinition): Call {
    let call = this.calls.get(key);
    if (!call) {
      call = { ...ends, arguments: {}, results: [], raised: [] };
      this.calls.set(key, call);
    }
    return call;
  }

  argument(definition: CallDefinition, position: number, value: ObservedValue): void {
    const name = definition.parameters?.[position] ?? String(position);
    const byName = this.call(definition).arguments;
    // A parameter may be called `constructor`, or `__proto__`.
    if (Object.hasOwn(byName, name)) observe(byName[name], value);
    else if (name !== "__proto__") byName[name] = [value];
  }

  finish(): Activity {
    const lines = [...this.lines].map(([file, numbers]) => [file, [...numbers].sort((a, b) => a - b)] as const);
    return {
      lines: Object.fromEntries(lines.sort(([a], [b]) => (a < b ? -1 : 1))),
      calls: [...this.calls.values()],
      sightings: this.sightings,
      limits: [...this.limits],
      ...(this.limits.size > 0 && this.isConfined && { unwatched: [...this.unwatched] }),
    };
  }
}
