/** What is cached, and under which keys. A key holds contents and relative paths, and nothing of the machine. */
import { createHash } from "node:crypto";
import { endianness } from "node:os";
import { memo, type SourceFile, type StoredTables } from "@dtg/core";
import type { Source } from "../discover/read.ts";
import { BUILT_IN_BRIDGES, BUILT_IN_FRONTENDS } from "../frontends.ts";
import type { LoweredUnit } from "../lower/lower-file.ts";
import type { Settings } from "../options.ts";
import type { Survey } from "../survey.ts";
import { Store } from "./store.ts";

/** A digest of the sources that this bundle was made from. */
declare const BUILD_DIGEST: string | undefined;
const CODE = `${typeof BUILD_DIGEST === "undefined" ? "sources" : BUILD_DIGEST} ${endianness()}`;

export interface StoredGraph {
  readonly tables: StoredTables;
  /** By path, the fingerprint with which each unit was lowered. */
  readonly fingerprints: ReadonlyMap<string, string>;
  /** Every path that lowering tried to read, and the fingerprint of what was there. */
  readonly consulted: readonly string[];
  readonly consultedFingerprint: string;
  /** The files that units include and that are no sources, each with the name of the frontend that read it. */
  readonly included: readonly (readonly [path: string, frontend: string])[];
  /** The code that was found within other files. */
  readonly embedded: readonly SourceFile[];
}

const digests = new WeakMap<Uint8Array, string>();
const digest = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

function unitKey({ path, bytes, frontend }: Source): string {
  return digest(JSON.stringify([CODE, frontend.name, path, memo(digests, bytes, () => digest(bytes))]));
}

/** The code of a user's frontend or bridge cannot be part of a key, so nothing that it has a hand in is cached. */
export class Cache {
  private readonly store?: Store;
  private readonly holdsGraphs: boolean;

  constructor(private readonly settings: Settings) {
    const { cache, frontends, bridges } = settings;
    this.store = cache && new Store(cache);
    this.holdsGraphs = frontends.length === BUILT_IN_FRONTENDS.length && bridges.length === BUILT_IN_BRIDGES.length;
  }

  /** The unit that was last made of these bytes, in whatever surroundings. */
  readUnit(source: Source): LoweredUnit | undefined {
    return this.storeFor(source)?.read(unitKey(source)) as LoweredUnit | undefined;
  }

  writeUnit(source: Source, lowered: LoweredUnit): void {
    this.storeFor(source)?.write(unitKey(source), lowered);
  }

  readGraph(survey: Survey): StoredGraph | undefined {
    if (!this.holdsGraphs) return undefined;
    const stored = this.store?.read(this.graphKey(survey)) as StoredGraph | undefined;
    const isCurrent = stored && survey.around.reader.fingerprint(stored.consulted) === stored.consultedFingerprint;
    return isCurrent ? stored : undefined;
  }

  writeGraph(survey: Survey, make: () => StoredGraph): void {
    if (this.holdsGraphs) this.store?.write(this.graphKey(survey), make());
  }

  trim(): void {
    this.store?.trim();
  }

  private storeFor({ frontend }: Source): Store | undefined {
    return BUILT_IN_FRONTENDS.includes(frontend) ? this.store : undefined;
  }

  private graphKey({ rootName, sources, notes, binaries, diagnostics, around }: Survey): string {
    const files = sources.map((source) => [unitKey(source), source.library, around.plan.flags.get(source.path)]);
    return digest(
      JSON.stringify([CODE, rootName, files, notes, binaries, diagnostics, this.settings.models, this.settings.limits]),
    );
  }
}
