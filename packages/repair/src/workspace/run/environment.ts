/** The environment of what runs in the copy. */
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Relocation } from "../copy/relocation.ts";
import type { Scratch } from "../copy/scratch.ts";
import type { WorkspaceOptions } from "../types.ts";

declare const BUNDLED: true | undefined;

export type Environment = NonNullable<WorkspaceOptions["env"]>;

/** To be called once the tree is copied. */
export function environmentFor(scratch: Scratch, relocation: Relocation, given: Environment = {}): Environment {
  const { root, copy } = relocation;
  const { temporary, extensionLog } = scratch;
  const hooks = join(scratch.folder, "python");
  cpSync(
    fileURLToPath(new URL(typeof BUNDLED === "undefined" ? "../../../python" : "./python", import.meta.url)),
    hooks,
    { recursive: true },
  );
  mkdirSync(temporary);
  const moved = (path: string) => {
    const inCopy = relocation.toCopy(path);
    // What was left out of the copy, such as a conda environment on the PATH, is used where it is.
    return inCopy.startsWith(copy) && !existsSync(inCopy) && existsSync(root + inCopy.slice(copy.length))
      ? path
      : inCopy;
  };
  const env: Environment = Object.fromEntries(
    Object.entries({ ...process.env, ...given }).map(([name, value]) => [
      name,
      value?.split(delimiter).map(moved).join(delimiter),
    ]),
  );
  return {
    ...env,
    PWD: copy,
    TMPDIR: temporary,
    PYTHONPATH: env.PYTHONPATH ? hooks + delimiter + env.PYTHONPATH : hooks,
    // Bytecode could outlive an edit of the same size and second, or land in the user's virtual environment.
    PYTHONDONTWRITEBYTECODE: "1",
    DTG_ORIGINAL: root,
    DTG_COPY: copy,
    DTG_EXTENSION_LOG: extensionLog,
  };
}
