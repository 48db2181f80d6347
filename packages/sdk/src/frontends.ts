import type { Frontend, LinkBridge } from "@dtg/core";
import { boundaries, cpython, libraries } from "@dtg/ffi-bridge";
import { c } from "@dtg/lang-c";
import { python } from "@dtg/lang-python";

/** Workers have these too. A user's frontend is an object of the main thread. */
export const BUILT_IN_FRONTENDS: readonly Frontend[] = [python, c];

/** What the others leave uncrossed is a boundary, so that bridge comes last. */
export const BUILT_IN_BRIDGES: readonly LinkBridge[] = [cpython, libraries, boundaries];

/** Whether a file's unit may depend on more than the file. */
export function looksAround(frontend: Frontend): boolean {
  return frontend !== python;
}

export function frontendFor(path: string, frontends: readonly Frontend[]): Frontend | undefined {
  return frontends.find(({ suffixes }) => suffixes.some((suffix) => path.endsWith(suffix)));
}
