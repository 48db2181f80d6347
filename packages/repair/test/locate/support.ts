import type { ProjectGraph } from "@dtg/sdk";
import { expect } from "vitest";
import { locate } from "../../src/locate/locate.ts";
import type { Suspect } from "../../src/locate/suspect.ts";

/** Functions that no report of these tests is about, so that words can be rare. */
export const BYSTANDERS = {
  "other.py": Array.from({ length: 40 }, (_, at) => `def idle${at}(arg):\n    return arg + ${at}\n`).join("\n"),
};

export async function ranking(graph: ProjectGraph, report: string) {
  const suspects = await locate(graph, { report });
  const of = (name: string): Suspect =>
    suspects.find((suspect) => suspect.function === name) ?? expect.fail(`${name} is no suspect`);
  return {
    suspects,
    names: suspects.map((suspect) => suspect.function),
    of,
    /** Each step as `kind file:line`. */
    pathTo: (name: string) => of(name).evidence.map(({ kind, at }) => `${kind} ${at}`),
  };
}
