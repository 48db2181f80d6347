/** What is cached, and under which keys. A key holds contents and relative paths, and nothing of the machine. */
import { createHash } from "node:crypto";
import { endianness } from "node:os";
import { type Frontend, memo, type SourceFile, type StoredTables } from "@dtg/core";
import type { Source } from "../discover/read.ts";
import { bridgesOf } from "../frontends.ts";
import type { LoweredUnit } from "../lower/lower-file.ts";
import type { Settings } from "../options.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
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

/** Nothing for a plug-in of which one state cannot be told from another. */
const frontendKey = (frontend: Frontend): string | undefined =>
  isPlugIn(frontend) ? frontend.origin.key : frontend.name;

function unitKey({ path, bytes, frontend }: Source): string {
  return digest(JSON.stringify([CODE, frontendKey(frontend), path, memo(digests, bytes, () => digest(bytes))]));
}

/** Nothing is cached that code without a key has a hand in, such as a bridge that no frontend brings. */
export class Cache {
  private readonly store?: Store;
  private readonly holdsGraphs: boolean;

  constructor(private readonly settings: Settings) {
    const { cache, frontends, bridges, losses } = settings;
    this.store = cache && new Store(cache);
    const keyed = bridgesOf(frontends);
    this.holdsGraphs =
      losses.length === 0 && frontends.every(frontendKey) && bridges.every((bridge) => keyed.includes(bridge));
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
    return frontendKey(frontend) ? this.store : undefined;
  }

  private graphKey({ rootName, sources, notes, binaries, diagnostics, around }: Survey): string {
    const files = sources.map((source) => [unitKey(source), source.library, around.plan.flags.get(source.path)]);
    const { frontends, models, limits } = this.settings;
    return digest(
      JSON.stringify([CODE, frontends.map(frontendKey), rootName, files, notes, binaries, diagnostics, models, limits]),
    );
  }
}
