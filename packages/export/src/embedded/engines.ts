/** The two embedded engines: how they differ, and where they are installed. */
import { createRequire } from "node:module";
import { DtgError } from "@dtg/core";
import { howToInstall, placesToLookFor } from "../optional-packages.ts";

export type EngineName = "kuzu" | "ladybug";

export interface Engine {
  readonly title: string;
  readonly package: string;
  /** What to give `npm install`. */
  readonly release: string;
  /** The first bytes of its files. */
  readonly magic: string;
  /** Whether a property that is not the key gets the index that the schema asks for. */
  indexes(property: string): boolean;
  /** Whether a read-only connection keeps writers out, and fails while there is one. */
  readonly readersLock: boolean;
}

export const ENGINES: Readonly<Record<EngineName, Engine>> = {
  kuzu: {
    title: "Kùzu",
    package: "kuzu",
    release: "kuzu@0.11.3",
    magic: "KUZU",
    indexes: () => false,
    readersLock: true,
  },
  ladybug: {
    title: "Ladybug",
    package: "@ladybugdb/core",
    release: "@ladybugdb/core",
    magic: "LBUG",
    // Given an index on names, its planner runs a search from a named node from every node, and filters afterwards.
    indexes: (property) => property !== "name",
    readersLock: false,
  },
};

export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];

/** The engine's main file. */
export function locateEngine(engine: Engine): string {
  let isPresent = false;
  for (const from of placesToLookFor(engine.package)) {
    const { resolve } = createRequire(from);
    try {
      return resolve(engine.package);
    } catch (error) {
      // Node names the manifest when it finds the package but not its main file, which an install script puts there.
      isPresent ||= error instanceof Error && "path" in error;
    }
  }
  if (isPresent) throw unusable(engine, "its install script has not run");
  throw new DtgError("input", `${engine.title} is not installed. ${howToInstall(engine.release)}`);
}

/** Ladybug, which is maintained, or else Kùzu. */
export function installedEngine(): EngineName {
  const problems: unknown[] = [];
  for (const name of ["ladybug", "kuzu"] as const) {
    try {
      locateEngine(ENGINES[name]);
      return name;
    } catch (error) {
      problems.push(error);
    }
  }
  throw problems[0];
}

export function unusable(engine: Engine, reason: string): DtgError {
  return new DtgError(
    "input",
    `${engine.title} is installed but does not load: ${reason}. Run: npm rebuild ${engine.package} --ignore-scripts=false`,
  );
}
