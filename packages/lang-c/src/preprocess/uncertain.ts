/** Which definition stands for a macro whose arms disagree. */
import { type Fork, likelyLeaf, possibilities } from "./bindings.ts";
import type { Facts } from "./facts.ts";
import type { Macro } from "./macro.ts";

/**
 * Where the likely configuration has no macro, the name means something else there. With a lower-case letter or a
 * leading underscore it is, by convention, a keyword, a type or a function, which another platform's macro would hide.
 */
const HARMLESS_NAME = /^[A-Z][A-Z\d_]*$/;

export function definitionFor(name: string, binding: Fork, facts: Facts): Macro | undefined {
  const likely = likelyLeaf(binding, facts);
  if (likely?.kind === "macro") return likely;
  const leaves = possibilities(binding, facts).map(({ leaf }) => leaf);
  if (!HARMLESS_NAME.test(name) && leaves.some((leaf) => leaf?.kind !== "macro")) return undefined;
  return leaves.find((leaf) => leaf?.kind === "macro");
}
