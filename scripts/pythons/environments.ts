/** The Python environments in `.pythons/`, one for each version that the tracer is tested on. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PYTHONS_FOLDER = fileURLToPath(new URL("../../.pythons", import.meta.url));

/** Each differs from the one before in its bytecode, its events or its frames. */
export const VERSIONS = ["3.9", "3.10", "3.11", "3.12", "3.13"] as const;
export type Version = (typeof VERSIONS)[number];

/** Its environment has the linter, the type checker and NumPy too. */
export const MAIN_VERSION: Version = "3.12";

export const programIn = (version: Version, program = "python"): string =>
  join(PYTHONS_FOLDER, version, "bin", program);

/** Why that environment cannot be used, if so. */
export function problemWithPython(version: Version): string | undefined {
  return existsSync(programIn(version, "pytest")) ? undefined : `Python ${version} is not set up (npm run pythons)`;
}
