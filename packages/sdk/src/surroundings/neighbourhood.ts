import { createHash } from "node:crypto";
import { type Frontend, memo, type SourceFile, type Surroundings } from "@dtg/core";
import { type Flags, NO_FLAGS } from "./compiler-flags.ts";
import { IncludeReader } from "./include-reader.ts";
import type { Plan } from "./plan.ts";

/** The surroundings of every file, for one build on one thread. */
export class Neighbourhood {
  readonly reader: IncludeReader;
  private readonly byFrontend = new Map<string, Map<Flags, Surroundings>>();
  private readonly digests = new Map<Surroundings, string>();
  private reads?: string[];

  constructor(
    readonly plan: Plan,
    known?: readonly SourceFile[],
  ) {
    this.reader = new IncludeReader(plan.reach, known);
  }

  /** One object for all the files with equal flags, since frontends hang caches on it. */
  of(path: string, { name }: Frontend): Surroundings {
    const flags = this.plan.flags.get(path) ?? NO_FLAGS;
    const byFlags = memo(this.byFrontend, name, () => new Map<Flags, Surroundings>());
    return memo(byFlags, flags, () => ({
      ...flags,
      paths: this.plan.paths.get(name) ?? [],
      headers: this.plan.headers,
      read: (other: string) => {
        this.reads?.push(other);
        return this.reader.read(other);
      },
    }));
  }

  /** What an action gives, and the paths that it tried to read through any surroundings. */
  noteReads<T>(action: () => T): [T, string[]] {
    const reads: string[] = [];
    this.reads = reads;
    try {
      return [action(), reads];
    } finally {
      this.reads = undefined;
    }
  }

  /** Stands for all that a unit was made from, apart from its own file. */
  fingerprint(surroundings: Surroundings, consulted: readonly string[] = []): string {
    const settings = memo(this.digests, surroundings, () =>
      createHash("sha256").update(JSON.stringify(surroundings)).digest("base64"),
    );
    return settings + this.reader.fingerprint(consulted);
  }
}
