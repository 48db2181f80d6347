/** What scoring needs of a run: its distinct calls, with no regard to the test that made them. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isNative, type ObservedCall, type ObservedCode, type ObservedNative, type Run } from "@dtg/core";

export interface DistinctCall extends Pick<ObservedCall, "site" | "callee" | "through"> {
  readonly caller: ObservedCode;
}

/** A call with no code of the project beneath it, as that of a test is, belongs to no pair. */
export function distinctCalls({ setup, tests }: Run, isOwn: (native: ObservedNative) => boolean): DistinctCall[] {
  const distinct = new Map<string, DistinctCall>();
  for (const { calls } of [setup, ...tests]) {
    for (const { caller, site, callee, through } of calls) {
      if (!caller || (isNative(callee) && !isOwn(callee))) continue;
      const call = { caller, site, callee, through };
      distinct.set(JSON.stringify(call), call);
    }
  }
  return [...distinct.keys()].sort().flatMap((key) => distinct.get(key) ?? []);
}

/**
 * Tells the project's C from that of its dependencies without asking the graph, which is what is being judged. A type
 * that names no module is the project's if a C file of the project has its name as a string.
 */
export function ownNatives(root: string, sources: string): (native: ObservedNative) => boolean {
  const text = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".c"))
    .map((path) => readFileSync(join(root, path), "utf8"))
    .join("\n");
  const names = new Set(text.match(/"\w+"/g));
  return ({ module, owner }) =>
    module === null ? names.has(`"${owner}"`) : existsSync(join(root, sources, module.split(".")[0], "__init__.py"));
}
