import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { memo, type SourceFile } from "@dtg/core";
import { readSource } from "../discover/read.ts";
import { holds } from "./folders.ts";

/** Where an include may lead. Paths are absolute, with links resolved. */
export interface Reach {
  readonly root: string;
  /** What the user has opened besides the root. */
  readonly folders: readonly string[];
}

/** Reads the files that sources ask for by name, each once, and never one beyond its reach. */
export class IncludeReader {
  private readonly files = new Map<string, Uint8Array | null>();
  private readonly digests = new Map<string, string>();
  private readonly known: ReadonlyMap<string, Uint8Array>;

  /** `known` are files that have been read already. */
  constructor(
    private readonly reach: Reach,
    known: readonly SourceFile[] = [],
  ) {
    this.known = new Map(known.map(({ path, bytes }) => [path, bytes]));
  }

  readonly read = (path: string): Uint8Array | undefined =>
    memo(this.files, path, () => this.load(path) ?? null) ?? undefined;

  /** Differs between two readers if any of these files has changed, appeared or vanished. */
  fingerprint(paths: readonly string[]): string {
    const digests = paths.map((path) =>
      memo(this.digests, path, () => {
        const bytes = this.read(path);
        return bytes ? digest(bytes) : "missing";
      }),
    );
    return digest(digests.join());
  }

  private load(path: string): Uint8Array | undefined {
    if (isAbsolute(path) || posix.normalize(path) !== path) return undefined;
    const location = join(this.reach.root, path);
    // Most paths are a search's wrong guesses, for which an exception would be slow.
    if (!this.reaches(location) || !existsSync(location)) return undefined;
    try {
      const target = realpathSync(location);
      if (!this.reaches(target)) return undefined;
      const read = this.known.get(path) ?? readSource(target, path);
      return read instanceof Uint8Array ? read : undefined;
    } catch {
      return undefined;
    }
  }

  private reaches(location: string): boolean {
    return holds(this.reach.root, location) || this.reach.folders.some((folder) => holds(folder, location));
  }
}

function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("base64");
}
