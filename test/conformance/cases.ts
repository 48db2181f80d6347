import { fileURLToPath } from "node:url";
import { type Case, findCases } from "@dtg/sdk/testing";

function casesIn(kind: string): Case[] {
  const folder = fileURLToPath(new URL(`../cases/${kind}`, import.meta.url));
  return findCases(folder).map((found) => ({ ...found, name: `${kind}/${found.name}` }));
}

export const pythonCases = (): Case[] => casesIn("python");
export const cCases = (): Case[] => casesIn("c");
export const ffiCases = (): Case[] => casesIn("ffi");
