import type { Frontend, LinkBridge } from "@dtg/core";
import { boundaries, cpython, libraries } from "@dtg/ffi-bridge";
import { c } from "@dtg/lang-c";
import { python } from "@dtg/lang-python";

export const BUILT_IN_FRONTENDS: readonly Frontend[] = [python, c];

/** What the others leave uncrossed is a boundary, so that bridge comes last. */
export const BUILT_IN_BRIDGES: readonly LinkBridge[] = [cpython, libraries, boundaries];

/** Those of the frontends too, less any that joins a language which is not there. */
export function bridgesOf(frontends: readonly Frontend[]): LinkBridge[] {
  const isThere = (language: string) => frontends.some(({ name }) => name === language);
  const brought = frontends.flatMap(({ bridges = [] }) => bridges).filter(({ languages }) => languages.every(isThere));
  return BUILT_IN_BRIDGES.toSpliced(-1, 0, ...brought);
}

/** Whether a file's unit may depend on more than the file. */
export function looksAround(frontend: Frontend): boolean {
  return frontend !== python;
}

export function frontendFor(path: string, frontends: readonly Frontend[]): Frontend | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return frontends.find(
    ({ suffixes, fileNames }) => suffixes.some((suffix) => name.endsWith(suffix)) || fileNames?.includes(name),
  );
}
